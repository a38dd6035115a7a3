package languages

import "devtool/checklists/internal/source"

// libraryRule says that a string in a certain place names something that users see.
// Its lists hold patterns in lower case, and one that is empty asks nothing.
type libraryRule struct {
	library   string
	kind      source.Kind
	receivers string // receiver.call("name")
	calls     string // also the type of a composite value
	labels    string // label: "name". Without labels, the string must be the call's first
	dashed    bool   // the string holds "--name", wherever it stands in the call
	borrowed  bool   // the name is only used here
	fileHas   string // text that the file must hold
}

const goFlagTypes = "bool* string* int* uint* float* duration* count* text* func var*"

// libraryRules are tried in order.
var libraryRules = []libraryRule{
	{library: "argparse, optparse, pytest", kind: source.Flag, dashed: true, calls: "add_argument add_option addoption make_option partial"},
	{library: "click, commander, picocli, Clikt", kind: source.Flag, dashed: true, calls: "*option parameter"},
	{library: "OptionParser, CLI11, kingpin", kind: source.Flag, dashed: true, calls: "on opt *flag"},
	{library: "pflag's readers", kind: source.Flag, borrowed: true, receivers: "*flags", calls: "get* mark* changed lookup"},
	{library: "clap's readers", kind: source.Flag, borrowed: true, calls: "is_present value_of values_of get_flag get_one get_many"},
	{library: "flag, pflag", kind: source.Flag, receivers: "*flag *flags *flagset f fs", calls: goFlagTypes},
	{library: "kingpin, clap, yargs, Symfony", kind: source.Flag, calls: "flag long option addoption inputoption"},
	{library: "clap's attributes", kind: source.Flag, labels: "long"},
	{library: "urfave/cli", kind: source.Flag, calls: "*flag", labels: "name"},

	{library: "getenv", kind: source.EnvVar, calls: "*getenv* lookupenv getenvironmentvariable environ envar envvars"},
	{library: "os.environ, std::env", kind: source.EnvVar, receivers: "environ env", calls: "get fetch var var_os"},
	{library: "ENV, process.env", kind: source.EnvVar, calls: "env _env _server"},
	{library: "click, clap, urfave/cli", kind: source.EnvVar, labels: "env envvar envvars"},

	{library: "VS Code's commands", kind: source.CommandID, calls: "registercommand registertexteditorcommand"},
	{library: "cobra", kind: source.Subcommand, labels: "use"},
	{library: "clap's builder", kind: source.Subcommand, receivers: "command subcommand app", calls: "new with_name", fileHas: "clap"},
	{library: "os/exec, subprocess", kind: source.Dependency, borrowed: true, receivers: "exec execabs subprocess command"},
	{library: "child_process, shutil", kind: source.Dependency, borrowed: true, calls: "which spawn spawnsync execfile execfilesync execa"},
	{library: "urfave/cli's commands", kind: source.Subcommand, calls: "command add_parser", labels: "name"},
	{library: "argparse, commander, kingpin", kind: source.Subcommand, calls: "add_parser add_subcommand command newflagset"},

	{library: "viper, VS Code's settings", kind: source.Setting, borrowed: true,
		receivers: "viper *config *configuration conf cfg *settings *preferences", calls: "get* has* is* inspect *default"},
	{library: "a mapping of settings", kind: source.Setting, borrowed: true, calls: "config settings"},
}
