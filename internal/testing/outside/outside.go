// Package outside finds the outside test data, which is not part of the project.
//
// It may import any package, and no part of the product imports it.
package outside

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// Path returns a file or folder under shared/data beside the checkout, and skips
// the test if it is not there.
func Path(t testing.TB, name string) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	path := filepath.Join(filepath.Dir(here), "..", "..", "..", "..", "shared", "data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("outside test data is missing: ../shared/data/%s", name)
	}
	return path
}
