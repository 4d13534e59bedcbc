// Lines of text, to and from the parent process and children.
import { Gio, GLib } from './libraries.ts';

function readLines(source: Gi.InputStream, onLine: (line: string) => void, onEnd: () => void): void {
  const stream = new Gio.DataInputStream({ base_stream: source });
  const next = () =>
    stream.read_line_async(GLib.PRIORITY_DEFAULT, null, (_, result) => {
      const [line] = stream.read_line_finish_utf8(result);
      if (line === null) {
        stream.close(null);
        onEnd();
        return;
      }
      next();
      onLine(line);
    });
  next();
}

function write(stream: Gi.OutputStream, message: unknown): void {
  try {
    stream.write_all(`${JSON.stringify(message)}\n`, null);
  } catch {
    // The reader is gone, and the end of its own output says so.
  }
}

const stdout = new Gio.UnixOutputStream({ fd: 1 });
export const tellParent = (message: unknown): void => write(stdout, message);

/** A line that is not JSON is dropped. It is not logged, since it may hold the page's secret. */
export function hearParent<Message>(onMessage: (message: Message) => void, onEnd: () => void): void {
  const parse = (line: string): Message | undefined => {
    try {
      return JSON.parse(line);
    } catch {
      return undefined;
    }
  };
  readLines(
    new Gio.UnixInputStream({ fd: 0 }),
    (line) => {
      const message = parse(line);
      if (message) onMessage(message);
    },
    onEnd,
  );
}

export interface ChildProgram {
  tell(message: unknown): void;
  /** Neither callback is called afterwards. */
  stop(): void;
}

export function startChild(command: string[], onLine: (line: string) => void, onEnd: () => void): ChildProgram {
  const { STDIN_PIPE, STDOUT_PIPE, STDERR_SILENCE } = Gio.SubprocessFlags;
  const child = Gio.Subprocess.new(command, STDIN_PIPE | STDOUT_PIPE | STDERR_SILENCE);
  let stopped = false;
  readLines(
    child.get_stdout_pipe(),
    (line) => stopped || onLine(line),
    () => {
      child.get_stdin_pipe().close(null);
      if (!stopped) onEnd();
    },
  );
  return {
    tell: (message) => write(child.get_stdin_pipe(), message),
    stop() {
      stopped = true;
      child.force_exit();
    },
  };
}
