/** A handler that names the setting behind a failure. */
export function blame(setting: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    throw new Error(`Check ${setting}: ${error.message || error.code}`);
  };
}
