import { createInterface } from 'node:readline';

/** The end of input, Ctrl-C and a bare Enter all mean no. */
export const confirm = async (question: string): Promise<boolean> => (await askYesOrNo(question)) ?? false;

/** Undefined after Ctrl-C or the end of input. */
export async function askYesOrNo(question: string): Promise<boolean | undefined> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string | undefined>((resolve) => {
    terminal.once('close', () => resolve(undefined));
    terminal.question(`${question} [y/N] `, resolve);
  });
  terminal.close();
  return answer === undefined ? undefined : /^y(es)?$/i.test(answer.trim());
}
