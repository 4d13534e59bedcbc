import type { Env } from '../../system/paths.ts';
import { askProgram } from './probe.ts';

/** Patterns in pactl's listing that mark a recording stream as something other than a call. */
const NO_CALL = [
  /^\tCorked: yes$/m,
  // The sound server's own plumbing, such as echo cancelling.
  /^\tClient: n\/a$/m,
  /^\t\tnode\.(virtual|passive) = "true"$/m,
  // Level meters.
  /^\tResample method: peaks$/m,
  /^\t\t(resample\.peaks|stream\.monitor) = "true"$/m,
  /^\t\tapplication\.id = "(org\.PulseAudio\.pavucontrol|org\.gnome\.VolumeControl|org\.kde\.plasma-pa)"$/m,
];

/** Whether a program records from a microphone, through PulseAudio or PipeWire's stand-in for it. */
export async function isInCall(env: Env): Promise<boolean | undefined> {
  // With no server named, pactl would start one.
  const server = env.PULSE_SERVER ?? (env.XDG_RUNTIME_DIR && `unix:${env.XDG_RUNTIME_DIR}/pulse/native`);
  if (!server) return undefined;
  const list = async (kind: string) =>
    (await askProgram('pactl', ['list', kind], { ...env, PULSE_SERVER: server }))?.split(/^(?=Source )/m);
  const streams = await list('source-outputs');
  if (!streams) return undefined;
  const recorded = streams
    .filter((stream) => !NO_CALL.some((mark) => mark.test(stream)))
    .flatMap((stream) => /^\tSource: (\d+)$/m.exec(stream)?.[1] ?? []);
  if (recorded.length === 0) return false;
  // A monitor source records the speakers and not a microphone, so it does not count.
  return (await list('sources'))?.some(
    (source) =>
      /^\tMonitor of Sink: n\/a$/m.test(source) && recorded.some((id) => source.startsWith(`Source #${id}\n`)),
  );
}
