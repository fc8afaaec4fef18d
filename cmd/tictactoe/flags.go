package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

// requireValues refuses a flag that has taken the next flag for its value. Otherwise
// "--backup-dir $UNSET --private" would start a server that is open to all.
func requireValues(flags *pflag.FlagSet) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		rest, dashed := strings.CutPrefix(flag.Value.String(), "--")
		if next, _, _ := strings.Cut(rest, "="); dashed && flags.Lookup(next) != nil {
			err = errors.Join(err, fmt.Errorf("--%s needs a value, but is followed by --%s", flag.Name, next))
		}
	})
	return err
}
