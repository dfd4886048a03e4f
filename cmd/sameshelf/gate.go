package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func gateCommand(env *job.Env) *cobra.Command {
	var j job.Gate
	c := &cobra.Command{
		Use:   "gate RUN...",
		Short: "Give the verdict, for a pipeline",
		Long: `Prints the verdict, the run's date and each unmet rule. It exits 0 for ship, 1 for
hold or partial, 3 for incomplete, and 2 if it could not judge.`,
		Example: `  sameshelf gate run-1
  sameshelf gate run-1 run-2 run-3 --max-age 24h`,
		Args: takes(cobra.MinimumNArgs(1)),
		RunE: func(c *cobra.Command, args []string) error {
			j.Runs = args
			return j.Run(c.Context(), env)
		},
	}
	c.Flags().StringVar(&j.MaxAge, "max-age", "", "a latest run older than this, such as 24h or 7d, is incomplete")
	langFlag(c, &j.Language)
	return c
}
