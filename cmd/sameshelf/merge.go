package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func mergeCommand(env *job.Env) *cobra.Command {
	var j job.Merge
	c := &cobra.Command{
		Use:   "merge SHARD... --out RUN",
		Short: "Join shards into one run or shelf",
		Long: `Joins the folders of collect --shard, or of inspect --shard. A missing shard leaves
the result incomplete; shards of different studies are refused.`,
		Example: `  sameshelf merge shard-1 shard-2 --out run-1`,
		Args:    takes(cobra.MinimumNArgs(1)),
		RunE: func(c *cobra.Command, args []string) error {
			j.Shards = args
			return j.Run(c.Context(), env)
		},
	}
	outFlag(c, &j.Out, "the folder for the run or shelf")
	c.Flags().StringVar(&j.Against, "against", "", "for a shelf, an earlier one; exit 1 if something is newly wrong")
	langFlag(c, &j.Language)
	return c
}
