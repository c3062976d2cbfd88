import type { FastifyPluginAsync } from 'fastify';
import { dashboard } from '../../web/dashboard.ts';
import { showMissingPages } from '../../web/pages/error.tsx';

const routes: FastifyPluginAsync = async (app) => {
  showMissingPages(app);
  await app.register(dashboard);
};

// Only the root instance hears of addresses that match no route.
export default Object.assign(routes, { [Symbol.for('skip-override')]: true });
