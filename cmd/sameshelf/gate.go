package main

import (
	"errors"

	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func gateCommand(env *job.Env) *cobra.Command {
	var j job.Gate
	c := &cobra.Command{
		Use:   "gate RUN...",
		Short: "Give the verdict, for a pipeline",
		Long: `Prints the verdict, the run's date, each unmet rule, and each hold and change
earlier in the series. It exits 0 for ship, 1 for hold or partial, 3 for
incomplete, and 2 if it could not judge.`,
		Example: `  sameshelf gate run-1
  sameshelf gate run-1 run-2 run-3 --max-age 24h`,
		Args: takes(cobra.MinimumNArgs(1)),
		RunE: func(c *cobra.Command, args []string) error {
			j.Runs = args
			if c.Flags().Changed("max-age") && j.MaxAge == "" {
				return errors.New("--max-age is empty, as when a variable is not set; write a time such as 24h, or leave the flag out")
			}
			return j.Run(c.Context(), env)
		},
	}
	c.Flags().StringVar(&j.MaxAge, "max-age", "", "a latest run older than this, such as 24h or 7d, is incomplete")
	langFlag(c, &j.Language)
	return c
}
