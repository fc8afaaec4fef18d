package httpapi_test

import (
	"regexp"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestDocumentListsEveryRouteAndNoOther(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	doc, err := openapi3.NewLoader().LoadFromData(s.Get("/openapi.json").Body)
	require.NoError(t, err)
	require.NoError(t, doc.Validate(t.Context()))

	parameter := regexp.MustCompile(`\{(\w+)\}`)
	var documented []string
	for path, item := range doc.Paths.Map() {
		for method, operation := range item.Operations() {
			documented = append(documented, method+" "+parameter.ReplaceAllString(path, ":$1"))
			assert.NotEmpty(t, operation.Summary, path)
			assert.NotEmpty(t, operation.OperationID, path)
		}
	}
	assert.ElementsMatch(t, s.Routes(), documented)

	schemas := doc.Components.Schemas
	for schema, field := range map[string]string{"LogRow": "kind", "GameSummary": "ending", "Problem": "code"} {
		assert.Empty(t, schemas[schema].Value.Properties[field].Value.Enum, "%s stays open to new values", field)
		assert.Nil(t, schemas[schema].Value.AdditionalProperties.Has, "%s stays open to new fields", schema)
	}
}
