package main

import (
	"github.com/spf13/cobra"

	"sameshelf/cmd/internal/job"
)

func catalogCommand(env *job.Env) *cobra.Command {
	var j job.Catalog
	c := &cobra.Command{
		Use:   "catalog FILE...",
		Short: "Show how an export was understood",
		Long: `Reads Shopify, WooCommerce, BigCommerce, Magento, Wix, Squarespace and Google
Merchant exports, plain tables, translation sheets, or the address of a Shopify or
WooCommerce store. It joins them, and shows what is sellable, what was skipped
and which translations are missing.`,
		Example: `  sameshelf catalog products_export.csv translations.csv
  sameshelf catalog stock.xlsx --map variant_id=Code,name=Item,price=Cost
  sameshelf catalog products_export.csv --language zh --blanks to-translate.csv`,
		Args: takes(cobra.MinimumNArgs(1)),
		RunE: func(c *cobra.Command, args []string) error {
			j.Files = args
			return j.Run(c.Context(), env)
		},
	}
	c.Flags().BoolVar(&j.JSON, "json", false, "print the sellable variants as JSON")
	c.Flags().StringSliceVar(&j.Languages, "language", nil, "languages to look for missing translations in (default those it has)")
	c.Flags().StringVar(&j.Blanks, "blanks", "", "write a translation sheet of what is missing")
	exportFlags(c, &j.Exports)
	return c
}
