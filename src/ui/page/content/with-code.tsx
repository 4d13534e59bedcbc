/** One of our own sentences, with the commands that it has in backticks set as code. */
export const withCode = (sentence: string) =>
  sentence.split(/`([^`]+)`/).map((part, index) => (index % 2 === 0 ? part : <code key={index}>{part}</code>));
