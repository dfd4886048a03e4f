// Sameshelf tests whether shoppers in every language are shown the same
// products, through a store's pages and through its WebMCP tools.
//
// This package is flags, help and exit codes; package job does the work.
package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

// version is set by `make dist`.
var version = "0.1.0-dev"

func main() {
	cobra.EnableCommandSorting = false // help lists them in the order of use
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

func run(args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	env := job.NewEnv(stdout, stderr, version)
	root := rootCommand(env)
	root.SetArgs(args)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	if code, explained := errors.AsType[job.Exit](err); explained || err == nil {
		return int(code)
	}
	env.Err.Printf("sameshelf: %v", err)
	return 2
}

func rootCommand(env *job.Env) *cobra.Command {
	root := &cobra.Command{
		Use:   "sameshelf",
		Short: "Do all your shoppers see the same shelf?",
		Long: `Do all your shoppers see the same shelf?

sameshelf sends an agent shopping in each language, through a store's visible
page and through its WebMCP tools, and reports what can ship and what to repair.`,
		Example: `  sameshelf demo
  sameshelf init my-study --store https://staging.example.com --catalog products.csv`,
		Version: version, SilenceErrors: true, SilenceUsage: true,
	}
	root.PersistentFlags().StringVar(&env.Browser, "browser", "", "the Chrome, Chromium or Edge to use (default $SAMESHELF_BROWSER, or the first found)")
	root.PersistentPreRun = func(*cobra.Command, []string) { env.Browser = cmp.Or(env.Browser, os.Getenv("SAMESHELF_BROWSER")) }
	root.SetFlagErrorFunc(usageError)
	// Help ends with its examples.
	const examples = "{{if .HasExample}}\n\nExamples:\n{{.Example}}{{end}}"
	root.SetUsageTemplate(strings.TrimSuffix(strings.Replace(root.UsageTemplate(), examples, "", 1), "\n") + examples + "\n")
	for _, command := range []func(*job.Env) *cobra.Command{
		demoCommand, inspectCommand, catalogCommand, initCommand, checkCommand, tryCommand, collectCommand, importCommand,
		mergeCommand, reviewCommand, reportCommand, gateCommand, schemaCommand, versionCommand, reapCommand,
	} {
		root.AddCommand(command(env))
	}
	return root
}

func usageError(c *cobra.Command, err error) error {
	return errors.New(err.Error() + "; usage: " + c.UseLine() + " (see --help)")
}

// takes checks a command's arguments, with its usage in the error.
func takes(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(c *cobra.Command, args []string) error {
		if err := cmp.Or(check(c, args), c.ValidateRequiredFlags()); err != nil {
			return usageError(c, err)
		}
		return nil
	}
}

func outFlag(c *cobra.Command, out *string, usage string) {
	c.Flags().StringVar(out, "out", "", usage)
	_ = c.MarkFlagRequired("out") // it was just defined
}

func langFlag(c *cobra.Command, language *string) {
	c.Flags().StringVar(language, "lang", "en", "the language to write in: en or zh")
}

func casesFlag(c *cobra.Command, cases *string) {
	c.Flags().StringVar(cases, "cases", "", "a file of needs, in place of the study's")
}

func encodingFlag(c *cobra.Command, encoding *string) {
	c.Flags().StringVar(encoding, "encoding", "", "of a file that is not UTF-8, such as gb18030 or big5")
}

func placeFlags(c *cobra.Command, p *job.Place) {
	outFlag(c, &p.Out, "the run folder")
	casesFlag(c, &p.Cases)
	c.Flags().StringVar(&p.Phase, "phase", "discovery", "discovery or, with --after, regression, confirmation or monitor")
	c.Flags().StringVar(&p.After, "after", "", "the run that this one follows")
	c.Flags().StringVar(&p.Note, "note", "", "what was changed since that run, for the report")
}

func exportFlags(c *cobra.Command, x *job.Exports) {
	encodingFlag(c, &x.Encoding)
	c.Flags().StringToStringVar(&x.Columns, "map", nil, "the first file's names for native columns, such as variant_id=Code,price=Cost")
	c.Flags().StringVar(&x.Market.Name, "market", "", "the market whose prices to use, in an export that has several")
	c.Flags().Float64Var(&x.Market.Tax.Rate, "tax-rate", 0, "the share that the store adds to the export's prices, such as 0.2")
	c.Flags().Float64Var(&x.Market.Tax.Fixed, "tax-fixed", 0, "an amount that the store adds to each price, after the rate")
}
