package main

import (
	"runtime"

	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
	"sameshelf/collect/agent/command"
	"sameshelf/data/runlog"
	"sameshelf/data/study"
)

func schemaCommand(*job.Env) *cobra.Command {
	return &cobra.Command{
		Use:       "schema study|cases",
		Short:     "Print a JSON Schema, for your editor",
		Example:   "  sameshelf schema study > study.schema.json",
		ValidArgs: []string{"study", "cases"},
		Args:      takes(cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs)),
		RunE: func(c *cobra.Command, args []string) error {
			_, err := c.OutOrStdout().Write(map[string][]byte{"study": study.StudySchema, "cases": study.CasesSchema}[args[0]])
			return err
		},
	}
}

func versionCommand(env *job.Env) *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version",
		Example: "  sameshelf version",
		Args:    takes(cobra.NoArgs),
		Run: func(*cobra.Command, []string) {
			env.Out.Printf("sameshelf %s (run format %d, %s/%s)", version, runlog.Format, runtime.GOOS, runtime.GOARCH)
		},
	}
}

// reapCommand is how a collector makes sure that a command agent does not outlive it.
func reapCommand(*job.Env) *cobra.Command {
	return &cobra.Command{
		Use: command.ReapCommand, Hidden: true, Args: cobra.ExactArgs(1),
		Run: func(c *cobra.Command, args []string) { command.Reap(c.InOrStdin(), args[0]) },
	}
}
