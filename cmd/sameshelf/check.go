package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func checkCommand(env *job.Env) *cobra.Command {
	var j job.Check
	c := &cobra.Command{
		Use:   "check STUDY",
		Short: "Find all that can be known before paying for a run",
		Long: `Learns the store's profile if the study has none, and then proves that the store
can be read: in each language and on each route it searches, pages, opens products
and reads their prices, stock and options. It compares those with the export, and
checks the labels, the requests, the agent's key, the tools and the locale. It
exits 1 when it finds something that blocks a run.`,
		Example: `  sameshelf check study.yaml
  sameshelf check study.yaml --cases confirmation.yaml`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(c *cobra.Command, args []string) error {
			j.Study = args[0]
			return j.Run(c.Context(), env)
		},
	}
	casesFlag(c, &j.Cases)
	c.Flags().BoolVar(&j.Relearn, "relearn", false, "learn the store's profile again, and keep the earlier file beside it")
	return c
}
