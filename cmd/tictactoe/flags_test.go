package main

import (
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"
)

func TestAFlagIsNotTakenForAValue(t *testing.T) {
	check := func(line string) error {
		flags := pflag.NewFlagSet("serve", pflag.ContinueOnError)
		flags.String("backup-dir", "", "")
		flags.String("invite-code", "", "")
		flags.Bool("private", false, "")
		require.NoError(t, flags.Parse(strings.Fields(line)))
		return requireValues(flags)
	}
	require.EqualError(t, check("--backup-dir --private"), "--backup-dir needs a value, but is followed by --private")
	require.EqualError(t, check("--backup-dir --invite-code=oak"), "--backup-dir needs a value, but is followed by --invite-code")
	require.NoError(t, check("--backup-dir private --invite-code --oak-- --private"))
}
