package display_test

import (
	"encoding/json"
	"strings"
	"testing"

	"permtui/model/display"
)

// Each secret is made up, and is joined to its prefix at run time so that no scanner takes this file for a leak.
var secrets = []struct{ form, secret string }{
	{`Bash(curl -H "Authorization: Bearer §" https://api.example.com/items)`, "EXAMPLE-not-a-real-token"},
	{`Bash(curl -H 'authorization: Basic §':*)`, "dXNlcjpwYXNz"},
	{`Bash(curl -H "Authorization: §")`, "9f8e7d6c5b4a"},
	{`Bash(curl -H "X-Api-Key: §" *)`, "9f8e7d6c5b4a"},
	{`Bash(http :3000 Bearer §)`, "9f8e7d6c5b4a"},
	{`Bash(echo ghp_§)`, "a1B2c3D4e5F6g7H8i9J0k1L2"},
	{`Bash(llm sk-ant-§:*)`, "api03-a1B2c3D4e5F6g7H8i9J0"},
	{`Bash(aws configure set id AKIA§)`, "A1B2C3D4E5F6G7H8"},
	{`Bash(echo §)`, "eyJhbGciOiJub25lIn0" + ".eyJzdWIiOiJ4In0.c2ln"},
	{`Bash(psql postgres://app:§@db.example.com/shop)`, "hunter2"},
	{`Bash(psql postgres://app:§@db.example.com/shop)`, "p@ss!word"},
	{`Bash(git clone https://§@example.com/a.git)`, "0123456789abcdef0123456789"},
	{`Bash(PGPASSWORD=§ psql:*)`, "hunter2"},
	{`Bash(export DB_PASS="§")`, "correct horse"},
	{`Bash(export API_TOKEN=§:*)`, "abcdefgh"},
	{`Bash(STRIPE_KEY='§' make)`, "a1B2c3D4e5F6g7H8i9"},
	{`Bash(deploy --token § --prod)`, "a1B2c3D4e5"},
	{`Bash(deploy --db-password §)`, "swordfish"},
	{`Bash(curl https://example.com/?api_key=§&page=2)`, "a1B2c3D4e5"},
	{`Bash(curl -s -u admin:§ https://example.com)`, "swordfish"},
	{`Bash(mysql -u root -p§ shop)`, "swordfish"},
	{`Bash(sshpass -p '§' ssh host)`, "swordfish"},
	{`Bash(curl -d '{"password":"§"}')`, "swordfish"},
	{`"ANTHROPIC_AUTH_TOKEN": "§",`, "a1B2c3D4e5"},
	{`"MY_KEY": "§",`, "a8f5f167f44f4964e6c998dee827110c"},
	{`Bash(aws configure set aws_secret_access_key §)`, "a1B2c3D4e5F6g/K7H8i9J/0k1L2"},
	{`Bash(npm config set //example.com/:_authToken §:*)`, "a1B2c3D4e5"},
	{`Bash(curl -H "Cookie: §" *)`, "session=a8f5f167f44f4964e6c998dee827110c"},
	{`Bash(curl -b '§' *)`, "theme=dark; sid=a1B2c3D4e5; csrf=f6G7h8I9j0"},
	{`Bash(curl https://api.telegram.org/bot123456789:§/getMe)`, "AA" + "a1B2c3D4e5F6g7H8i9J0k1L2-m3N4o5P6"},
	{"-----BEGIN PRIVATE" + " KEY-----\n§-----END", "bm90IGEga2V5\nYXQgYWxs\n"},
}

func TestMaskHidesSecrets(t *testing.T) {
	for _, c := range secrets {
		text, want := strings.Replace(c.form, "§", c.secret, 1), strings.Replace(c.form, "§", "[masked]", 1)
		for _, write := range []func(string) string{func(s string) string { return s }, diffLine} {
			if got := display.Mask(write(text)); got != write(want) {
				t.Errorf("Mask(%s) = %s", write(text), got)
			}
			if got := display.Mask(write(want)); got != write(want) {
				t.Errorf("masking %s again gives %s", write(want), got)
			}
		}
	}
}

func diffLine(text string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return "+    " + b.String()
}

func TestMaskLeavesTheRest(t *testing.T) {
	for text := range strings.Lines(`Bash(curl -H "Authorization: Bearer $TOKEN" *)
Bash(curl -H "Authorization: Bearer ${API_TOKEN}")
Bash(curl -H "Authorization: Bearer *")
Bash(curl -H "Authorization: Bearer <token>")
Bash(curl -H "Authorization: Bearer YOUR_TOKEN")
Bash(GITHUB_TOKEN=* gh *)
Bash(GITHUB_TOKEN= gh *)
Bash(TOKEN=$(gh auth token) make)
Bash(TOKEN="$(gh auth token)" make)
Bash(PASSWORD_FILE=/run/secrets/db make)
Bash(GOOGLE_APPLICATION_CREDENTIALS=keys/dev.json make)
Bash(MAX_TOKENS=128000 make)
Bash(gh auth token:*)
Bash(npm run token:refresh)
Bash(kubectl create secret generic tls)
Bash(gcloud secrets versions access latest --secret database-url)
Bash(docker login --password-stdin)
Bash(mysql -u * -p*)
Bash(mysql --protocol tcp -p shop)
Bash(docker run -u 1000:1000 curl)
Bash(git clone ssh://git@example.com:22/a.git)
Bash(psql postgres://app:$PASSWORD@db/shop)
Bash(pip install sk-learn-extra-helpers)
Bash(npm_config_registry_mirror=x npm ci)
Bash(curl -H "Cookie: theme=dark; session=$SESSION_ID_1" -b cookies.txt)
Bash(aws configure set aws_secret_access_key *)
Bash(gh secret set API_TOKEN --body *)
"SORT_KEY": "created_at_descending",
Read(**/secrets/**)
Secrets: never print a bearer token or a password: they belong in the vault.
"apiKeyHelper": "~/bin/key.sh",`) {
		if got := display.Mask(text); got != text {
			t.Errorf("Mask(%s) = %s", text, got)
		}
	}
}
