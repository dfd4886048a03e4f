package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func importCommand(env *job.Env) *cobra.Command {
	var j job.Import
	c := &cobra.Command{
		Use:   "import SHEET --out RUN",
		Short: "Make a run of a worksheet or another harness's log",
		Long: `Reads a CSV or xlsx sheet with a row per session. With --study, shortlists are
scored against its catalog. Without, the log must have a found column, and the
plan is every need, condition and repeat that it implies.`,
		Example: `  sameshelf import worksheet.csv --study study.yaml --out run-1
  sameshelf import log.csv --out run-1 --map need=task,route=condition,found=success --values route:mcp=tool,route:gui=page`,
		Args: takes(cobra.ExactArgs(1)),
		RunE: func(c *cobra.Command, args []string) error {
			j.Sheet = args[0]
			return j.Run(c.Context(), env)
		},
	}
	placeFlags(c, &j.Place)
	encodingFlag(c, &j.Encoding)
	c.Flags().StringVar(&j.Study, "study", "", "the study that the sheet follows")
	c.Flags().StringToStringVar(&j.Columns, "map", nil, "the log's names for worksheet columns, as OURS=THEIRS")
	c.Flags().StringToStringVar(&j.Values, "values", nil, "what the log's values mean, as COLUMN:THEIRS=OURS")
	c.Flags().StringSliceVar(&j.Ignore, "ignore", nil, "the log's columns to leave out, though they look like evidence")
	c.Flags().BoolVar(&j.RoutesUnobserved, "routes-unobserved", false, "the harness could not see routes; compare none")
	return c
}
