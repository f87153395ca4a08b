package plistjson

import (
	"testing"

	"howett.net/plist"
)

func TestConvert(t *testing.T) {
	policy := map[string]any{
		"allowManagedHooksOnly": true,
		"n":                     3,
		"permissions":           map[string]any{"deny": []string{"Read"}},
	}
	for _, format := range []int{plist.XMLFormat, plist.BinaryFormat} {
		data, err := plist.Marshal(policy, format)
		if err != nil {
			t.Fatal(err)
		}
		got, err := Convert(data)
		if want := `{"allowManagedHooksOnly":true,"n":3,"permissions":{"deny":["Read"]}}`; string(got) != want {
			t.Errorf("%s: got %s, %v", plist.FormatNames[format], got, err)
		}
	}
	if got, err := Convert([]byte("<plist><array/></plist>")); err == nil {
		t.Errorf("an array gives %s", got)
	}
}
