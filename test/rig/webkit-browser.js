// A WebKitGTK browser for gjs, with its profile in the working folder. It answers each line of JSON with one.
imports.gi.versions.Gtk = '3.0';
imports.gi.versions.WebKit2 = '4.1';
const { Gio, Gtk, WebKit2, GLib } = imports.gi;

Gtk.init(null);
const folder = GLib.get_current_dir();
const manager = new WebKit2.WebsiteDataManager({ base_data_directory: folder, base_cache_directory: folder });
const context = WebKit2.WebContext.new_with_website_data_manager(manager);
const settings = new WebKit2.Settings({ hardware_acceleration_policy: WebKit2.HardwareAccelerationPolicy.NEVER });
const views = [];
/** A tab that has died would otherwise answer as a blank page. */
const faults = new Map();
const notebook = new Gtk.Notebook();
new Gtk.Window({ child: notebook, default_width: 900, default_height: 700 }).show_all();

const commands = {
  open(url) {
    // Related views share a process, which keeps a dozen of them affordable.
    const view = new WebKit2.WebView({
      settings,
      ...(views[0] ? { related_view: views[0] } : { web_context: context }),
    });
    view.connect('web-process-terminated', (_, reason) => faults.set(view, `its process ended, reason ${reason}`));
    view.connect('load-failed', (_, _event, _uri, error) => {
      if (!error.matches(WebKit2.NetworkError, WebKit2.NetworkError.CANCELLED)) faults.set(view, error.message);
      return false;
    });
    view.show();
    notebook.set_current_page(notebook.append_page(view, null));
    view.load_uri(url);
    const tab = views.push(view) - 1;
    return new Promise((resolve) =>
      view.connect('load-changed', (_, event) => event === WebKit2.LoadEvent.FINISHED && resolve(tab)),
    );
  },
  async evaluate(tab, expression) {
    if (faults.has(views[tab])) throw new Error(`Tab ${tab}: ${faults.get(views[tab])}`);
    const body = `return JSON.stringify([await (${expression})])`;
    const result = await new Promise((resolve) =>
      views[tab].call_async_javascript_function(body, -1, null, null, null, null, (_, done) => resolve(done)),
    );
    return JSON.parse(views[tab].call_async_javascript_function_finish(result).to_string())[0];
  },
};

const input = new Gio.DataInputStream({ base_stream: new Gio.UnixInputStream({ fd: 0 }) });
function readCommand() {
  input.read_line_async(GLib.PRIORITY_DEFAULT, null, (_, result) => {
    const [line] = input.read_line_finish_utf8(result);
    if (line === null) return Gtk.main_quit();
    const { id, command, args } = JSON.parse(line);
    commands[command](...args).then(
      (value) => print(JSON.stringify({ id, value })),
      (error) => print(JSON.stringify({ id, error: String(error) })),
    );
    readCommand();
  });
}
readCommand();
Gtk.main();
