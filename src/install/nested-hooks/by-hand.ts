// What the person is told when setup may not edit a client's settings.
import type { JsonObject } from '../../system/json.ts';

/** `settings` is a JSON document that holds only what is to be added. It is printed with a line for each list. */
export function askToPaste(file: string, cause: string, settings: string): string {
  const sections = Object.entries<JsonObject>(JSON.parse(settings)).map(([key, lists]) => {
    const lines = Object.entries(lists).map(([name, list]) => `    "${name}": ${JSON.stringify(list)}`);
    return `  "${key}": {\n${lines.join(',\n')}\n  }`;
  });
  return `${file} ${cause}, so setup leaves it alone. Merge this into it, or into its source:\n\n{\n${sections.join(',\n')}\n}`;
}
