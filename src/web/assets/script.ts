/** All that runs in the browser: copy buttons, and a reload when the scan that a page shows moves on. */
export const SCRIPT: string = `
for (const button of document.querySelectorAll('[data-copy]')) {
  button.hidden = false;
  button.addEventListener('click', async () => {
    const text = button.previousElementSibling;
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = 'Copied';
    } catch {
      // Browsers offer the clipboard only over https and on localhost.
      getSelection().selectAllChildren(text);
      button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
    }
    setTimeout(() => (button.textContent = 'Copy'), 2000);
  });
}

const watched = (page) => page.querySelector('[data-watch]')?.dataset.watch;
while (watched(document)) {
  await new Promise((resolve) => setTimeout(resolve, 2000));
  if (document.hidden) continue;
  const html = await fetch(location.href).then((response) => response.ok && response.text()).catch(() => false);
  if (html && watched(new DOMParser().parseFromString(html, 'text/html')) !== watched(document)) {
    location.reload();
    break;
  }
}
`;
