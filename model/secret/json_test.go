package secret

import "testing"

func TestMaskJSON(t *testing.T) {
	const plain = `{"a": [1, -2e3, true, null], "command": "cat \"a b\" \u003e c \\", "token": "$TOKEN", "": ""}`
	for input, want := range map[string]string{
		plain: plain,
		`{"command":"a && API_TOKEN=\"s3cr3tv4lue99\" b\nc"}`:       `{"command":"a && API_TOKEN=\"[masked]\" b\nc"}`,
		`{"command":"a\nPASSWORD\u003dhunter2hunter2"}`:             `{"command":"a\nPASSWORD=[masked]"}`,
		`{"auth":{"api_key":"s3cr3tv4lue99","user":"ann"}}`:         `{"auth":{"api_key":"[masked]","user":"ann"}}`,
		`{"password":"hunter2hunter2","n":1}`:                       `{"password":"[masked]","n":1}`,
		`{"urls":["postgres://ann:s3cr3tv4lue99@db.example/shop"]}`: `{"urls":["postgres://ann:[masked]@db.example/shop"]}`,
	} {
		if got := string(MaskJSON([]byte(input))); got != want {
			t.Errorf("%s:\n got %s\nwant %s", input, got, want)
		}
	}
}
