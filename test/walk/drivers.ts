import { claudeDriver } from './claude/index.ts';

export const DRIVERS = { claude: claudeDriver };
