// A made-up agent, whose payloads share no key with Claude Code's. The test copies this folder into src/agents/.
export const flat = {
  id: 'flat',
  name: 'Flat',
  isAttended: () => true,
  observe: ({ kind, chat, folder, said }, env) =>
    kind === 'agentStop'
      ? {
          sessionId: chat,
          eventName: kind,
          event: { type: 'turn-ended', message: said, crons: [] },
          origin: { agent: 'flat', project: folder },
          pid: Number(env.FLAT_PID),
        }
      : undefined,
  welcome: () => undefined,
  sendToTerminal: () => undefined,
  sessionOfShell: (env) => env.FLAT_CHAT,
  isClient: ({ pid }, env) => pid === Number(env.FLAT_PID),
  readTitle: () => undefined,
};
