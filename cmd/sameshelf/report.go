package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func reportCommand(env *job.Env) *cobra.Command {
	var j job.Report
	c := &cobra.Command{
		Use:   "report RUN... --out DIR",
		Short: "Write the report of a run or a series",
		Long: `Scores the runs, given oldest first, and writes index.html, explore.html,
report.md, summary.json, junit.xml and worksheet.csv. The pages are written in
every report language, and --lang picks the one that index.html is in. It needs no
browser, network or key, and works on a run that is still under way.`,
		Example: `  sameshelf report run-1 --out report --open
  sameshelf report run-1 run-2 run-3 --out report --lang zh`,
		Args: takes(cobra.MinimumNArgs(1)),
		RunE: func(c *cobra.Command, args []string) error {
			j.Runs = args
			return j.Run(c.Context(), env)
		},
	}
	outFlag(c, &j.Out, "the report's folder")
	langFlag(c, &j.Language)
	c.Flags().BoolVar(&j.Open, "open", false, "open it in your browser")
	c.Flags().StringVar(&j.Notes, "notes", "", "a Markdown file of the team's notes, in place of the study's")
	c.Flags().StringVar(&j.ECharts, "echarts", "", "an echarts.min.js to inline, so that explore.html needs no network (a release has its own)")
	c.Flags().Float64Var(&j.Difference, "difference", 10, "say how many needs it would take to detect this many points")
	return c
}
