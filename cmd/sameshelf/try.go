package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func tryCommand(env *job.Env) *cobra.Command {
	var j job.Try
	c := &cobra.Command{
		Use:   "try STUDY NEED",
		Short: "Watch one session, step by step",
		Long: `Runs one session and prints each step as it happens. It is a diagnostic, and
never enters a run.`,
		Example: `  sameshelf try study.yaml black-commuter-14 --language zh --route tool
  sameshelf try study.yaml black-commuter-14 --route page --show`,
		Args: takes(cobra.ExactArgs(2)),
		RunE: func(c *cobra.Command, args []string) error {
			j.Study, j.Need = args[0], args[1]
			return j.Run(c.Context(), env)
		},
	}
	c.Flags().StringVar(&j.Language, "language", "", "the language to ask in (default the study's first)")
	c.Flags().StringVar(&j.Route, "route", "tool", "page, tool or free")
	c.Flags().BoolVar(&j.Show, "show", false, "use a visible browser")
	c.Flags().BoolVar(&j.Full, "full", false, "print all that the agent is shown")
	casesFlag(c, &j.Cases)
	return c
}
