package secret_test

import (
	"encoding/json"
	"strings"
	"testing"

	"permtui/model/secret"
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
	{`curl -H "PRIVATE-TOKEN: §" https://gitlab.example.com`, "onlyletters"},
	{`curl --header 'apikey:§'`, "a1B2c3D4e5"},
	{`curl -H "Authorization: token §"`, "abcdef"},
	{`curl 'https://example.com/?a=1&b=2' -H 'Accept: a; q=1' -u me:§`, "swordfish"},
	{"curl https://example.com \\\n  --user me@example.com:§", "swordfish"},
	{`curl -su 'me:§' example.com`, "sword fish"},
	{`curl -ume:§ example.com`, "swordfish"},
	{`curl -u §: example.com`, "0123456789abcdef0123456789"},
	{`curl --oauth2-bearer § example.com`, "onlyletters"},
	{`curl -d client_secret=§ -d scope=all`, "abc.def~ghi"},
	{`http -a me:§ example.com`, "swordfish"},
	{`git clone https://§:x-oauth-basic@example.com/a.git`, "0123456789abcdef0123456789"},
	{`redis-cli -u redis://:§@cache`, "swordfish"},
	{`vercel --token § deploy`, "onlylettershere"},
	{`deploy -token=§`, "onlyletters"},
	{`deploy --api-key "§"`, "my-own-key"},
	{`PGPASSWORD='§' psql`, "a*b(d)"},
	{`https://mcp.example.com/§/sse`, "a1B2c3D4e5F6g7H8"},
	{`"url": "https://tools.example.com/api/mcp/s/§/mcp"`, "NjE2YTc4ZDktYWJjZC00ZWY1OmQ4ZjE=="},
	{`https://mcp.example.net/§/gmail`, "3f2a9c1b-7d4e-4f60-9a1b-2c3d4e5f6a7b"},
	{`Bash(curl https://rpc.example.io/v3/§:*)`, "a8f5f167f44f4964e6c998dee827110c"},
	{`curl https://eth.example.com:8545/v2/§ -d x`, "Xk-9fQ2mZt_Bv7KcNd6RwYh5JsLp3Ge8"},
	{`curl https://example.com/trigger/door/with/key/§`, "d4e5F6g7H8i9"},
	{`curl https://ci.example.com/webhooks/§?x=1`, "a8f5f167f44f4964e6c998dee827110c"},
	{`Bash(cargo login §)`, "cioa1B2c3D4e5F6g7H8i9"},
	{`poetry config pypi-token.mine §`, "a1B2c3D4e5F6g7H8i9"},
	{`poetry config http-basic.mine me §`, "a1B2c3D4e5F6g7H8i9"},
	{`cargo login --registry mine "§"`, "a1B2c3D4e5"},
	{`wandb login §`, "a8f5f167f44f4964e6c998dee827110c"},
	{`htpasswd -b users.db me §`, "swordfish"},
	{`twine upload -u __token__ -p § dist/*`, "swordfish"},
	{`dotnet nuget push a.nupkg -k §`, "oy2a1b2c3"},
	{`skopeo inspect --creds me:§ docker://a`, "swordfish"},
	{`Bash(sqlplus -s scott/§@orcl:*)`, "tiger"},
	{`sqlplus scott/§ @run.sql`, "tiger"},
	{`java -Durl=jdbc:oracle:thin:scott/§@db`, "tiger"},
	{`DB_CONN=scott/§@db make`, "tiger"},
	{`./load.sh scott/§@db.example.com:1521/x`, "tiger"},
	{`./load.sh app/§@prod`, "S3cretPw9"},
	{`migrate "app:§@tcp(db)/shop"`, "swordfish"},
	{`cargo.exe login §`, "a1B2c3D4e5"},
	{`CURL.EXE -u me:§ example.com`, "swordfish"},
	{`uv publish -u me -p §`, "swordfish"},
	{`poetry publish --build -p §`, "swordfish"},
	{`vercel -t § deploy`, "a1B2c3D4e5F6g7H8i9"},
	{`composer config github-oauth.github.com §`, "a1B2c3D4e5F6g7H8i9"},
	{`dotnet user-secrets set Db:Main §`, "a1B2c3D4e5"},
	{`mysqladmin password §`, "swordfish"},
	{`net user bob § /add`, "swordfish"},
	{`ConvertTo-SecureString "§" -AsPlainText`, "swordfish"},
	{`sqlplus scott/"§"@prod`, "tig3r!"},
	{`psql postgres://app:§@db/shop`, "a1B/2c3+D4"},
	{`curl https://example.com/api/run?code=§`, "a1B2c3D4e5F6g7H8i9=="},
	{`{"args":["--token","§"]}`, "a1B2c3D4e5"},
	{`run(['deploy', '--password', '§'])`, "swordfish"},
	{`{"name": "API_TOKEN", "value": "§"}`, "a1B2c3D4e5"},
	{`aws ssm put-parameter --name /shop/db_password --value §`, "swordfish"},
	{`cargo +nightly login §`, "a1B2c3D4e5"},
	{`./load.sh scott/§@db`, "tiger"},
	{`./load.sh scott/§@ORCL`, "tiger"},
	{`https://mcp.example.com/§/sse`, "fc-abcdefabcdef1234567890"},
	{`https://rpc.example.io/v3/§`, "0123456789abcdef0123456789abcdef"},
	{`GH_PAT=§ make`, "a1B2c3D4e5F6g7H8i9"},
	{`API_KEY_PROD=§ make`, "a1B2c3D4e5F6g7H8i9"},
	{`GH_TOKEN=ghp_§ gh pr list`, "a1B2c3D4e5F6g7H8i9J0k1L2"},
	{`TOKEN=$'§'`, "a1B2c3D4e5"},
	{`$env:API_TOKEN = "§"`, "a1B2c3D4e5"},
	{`setx API_TOKEN §`, "a1B2c3D4e5"},
	{`set -gx API_TOKEN §`, "a1B2c3D4e5"},
	{`os.environ["API_KEY"] = "§"`, "a1B2c3D4e5"},
	{`connect(password='§', user='me')`, "swordfish"},
	{`node -e "login({password: '§'})"`, "swordfish"},
	{`sqlcmd -S db -U sa -P '§'`, "sword!fish"},
	{`dotnet run "Server=db;Uid=sa;Pwd=§;"`, "swordfish"},
	{`mongosh -u me -p § shop`, "swordfish"},
	{`az login -u me -p §`, "swordfish"},
	{`unzip -P § a.zip`, "swordfish"},
	{`keytool -list -storepass §`, "swordfish"},
	{`openssl pkcs12 -passin pass:§`, "swordfish"},
	{`psql -c "ALTER USER me PASSWORD '§'"`, "swordfish"},
	{`mysql -e "CREATE USER me IDENTIFIED BY '§'"`, "swordfish"},
	{`echo § | docker login -u me --password-stdin`, "swordfish"},
	{`echo -n "§" | npx wrangler secret put NAME`, "swordfish"},
	{`echo '§' | sudo -S make install`, "swordfish"},
	{`gh auth login --with-token <<< "§"`, "a1B2c3D4e5"},
	{`gh secret set NAME --body "§"`, "swordfish"},
	{`kubectl create secret generic db --from-literal=password=§`, "swordfish"},
	{`vault kv put -mount=apps shop/db value=§`, "swordfish"},
	{`vault kv patch secret/shop cert=@tls.crt smtp="§"`, "correct horse"},
	{`fly secrets set SMTP=§ --stage && make TARGET=release`, "swordfish"},
	{`kubectl create secret generic db --from-file=ca=certs/root --from-literal=admin=§`, "swordfish"},
	{`SQLPLUS scott/§`, "tiger"},
	{`Sqlcmd -S db -P §`, "swordfish"},
	{`kubectl create secret generic db --from-literal="admin=§" -n shop`, "correct horse"},
	{`sqlcmd -S db -s"|" -U sa -P §`, "swordfish"},
	{`bcp t out f.csv -c -t';' -U sa -P §`, "swordfish"},
	{`mysql -e" select 1; " -uroot -p§`, "swordfish"},
	{`curl https://example.com/?a=1'&'b=2 -u admin:§`, "swordfish"},
	{`curl -d "a; login b" -u admin:§ example.com`, "swordfish"},
	{`echo "=== mysql ===" && curl -u admin:§ example.com`, "swordfish"},
	{`git commit -m "Fix HTTP client's retry" && curl -u admin:§ example.com`, "swordfish"},
	{`echo "Curl isn't here" && curl -u admin:§ example.com`, "swordfish"},
	{`echo 'needs sudo'; curl -u admin:§ example.com`, "swordfish"},
	{`echo "Run the LOGIN!" && sshpass -p § ssh web`, "swordfish"},
	{`SECRET="$A b" curl -u admin:§ example.com`, "swordfish"},
	{`mysql -e "a; curl b" -p§`, "swordfish"},
	{`echo "Mongo is up" && timeout 5 curl -u admin:§ example.com`, "swordfish"},
	{`vault login §`, "a1B2c3D4e5F6g7H8i9"},
	{`ngrok config add-authtoken §`, "a1B2c3D4e5F6g7H8i9"},
	{`linear lin_api_§`, "a1B2c3D4e5F6g7H8i9J0k1L2"},
	{`curl https://hooks.slack.com/services/§`, "T0000/B0000/a1B2c3D4e5F6g7H8i9J0k1L2"},
	{"first line\nghp_§", "a1B2c3D4e5F6g7H8i9J0k1L2"},
	{"-----BEGIN PRIVATE" + " KEY-----\n§-----END", "bm90IGEga2V5\nYXQgYWxs\n"},
}

func TestMaskHidesSecrets(t *testing.T) {
	for _, c := range secrets {
		text, want := strings.Replace(c.form, "§", c.secret, 1), strings.Replace(c.form, "§", "[masked]", 1)
		if got := secret.Find(text); len(got) != 1 || got[0] != c.secret {
			t.Errorf("Secrets(%s) = %q", text, got)
		}
		for _, write := range []func(string) string{func(s string) string { return s }, diffLine} {
			if got := secret.Mask(write(text)); got != write(want) {
				t.Errorf("Mask(%s) = %s", write(text), got)
			}
			if got := secret.Mask(write(want)); got != write(want) {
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
Bash(kubectl create secret generic tls --namespace=staging --from-file=chain=certs/chain)
Bash(vault kv put secret/shop value=*)
vault kv put secret/shop value="$VALUE" other=-
git commit -m "Fix the login" && mkdir -p build
Bash(cargo test Login -p my-crate)
Bash(docker run --name Mongo -p 27017:27017 mongo:7)
Bash(consul kv put config/app/mode=production)
Bash(kubectl create secret generic db --from-file=a=certs/one,b=certs/two)
["Bash(fly secrets set *)", "Bash(CI=1 NODE_ENV=production npm run build)"]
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
mysql -u root shop && mkdir -p build
echo done | tee log && docker login --password-stdin
echo "$TOKEN" | docker login --password-stdin
PASSWORD="" make test
PASSWORD='' make test
psql --no-password shop
aws s3api get-object --key reports/2026/a1b2c3d4e5f6g7.csv
const token = process.env.API_TOKEN_V2
Read(**/secrets/**)
Secrets: never print a bearer token or a password: they belong in the vault.
"apiKeyHelper": "~/bin/key.sh",`) {
		if got := secret.Mask(text); got != text {
			t.Errorf("Mask(%s) = %s", text, got)
		}
	}
}

// hugeTexts are repeated to 5 MB. Each once made, or could make, a search start again at every repeat.
var hugeTexts = []string{
	"key=value ", "api_key=a1B2c3D4e5 ", "token=", "key=", "password=$", "sk-", "-eyJ", "curl -u ", "curl -u", "cookie:a=",
	"--cookie=", "a://", "echo ", "echo a|", "token='", `token=\\`, `\\`, "PRIVATE KEY-----", "set token ", "'", " ",
	"hooks.slack.com/services/", "authorization:", "12345678:AA", "token=*", `vault kv 'a=`, `vault kv a=`,
}

func BenchmarkMaskHugeText(b *testing.B) {
	for _, unit := range hugeTexts {
		text := strings.Repeat(unit, 5<<20/len(unit))
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				secret.Mask(text)
			}
		})
	}
}

// A search that is not linear would take hours here, so the test needs no clock.
func TestMaskFindsASecretAfterHugeText(t *testing.T) {
	for _, unit := range hugeTexts {
		text := strings.Repeat(unit, 2<<20/len(unit)) + "\n\n! PGPASSWORD=hunter2"
		if got := secret.Mask(text); !strings.HasSuffix(got, "=[masked]") {
			t.Errorf("after %q: %q", unit, got[max(len(got)-40, 0):])
		}
	}
}

func FuzzMask(f *testing.F) {
	for _, c := range secrets {
		f.Add(strings.Replace(c.form, "§", c.secret, 1))
	}
	f.Fuzz(func(t *testing.T, text string) {
		want := len(text)
		for _, found := range secret.Find(text) {
			if want += len("[masked]") - len(found); found == "" {
				t.Error("an empty secret")
			}
		}
		if got := secret.Mask(text); len(got) != want {
			t.Errorf("Mask hides other text than Secrets finds: %q", got)
		}
	})
}

func TestMaskLeavesCodeInView(t *testing.T) {
	for text, want := range map[string]string{
		`API_KEY="abc123def456$(touch x)" make`:                `API_KEY="[masked]$(touch x)" make`,
		"API_KEY=\"abc123def456`touch x`\" make":               "API_KEY=\"[masked]`touch x`\" make",
		`API_KEY=abc123def456>~/.bashrc ls`:                    `API_KEY=[masked]>~/.bashrc ls`,
		`curl -H "Authorization: Bearer abc123def456$(cat k)"`: `curl -H "Authorization: Bearer [masked]$(cat k)"`,
	} {
		if got := secret.Mask(text); got != want || secret.MasksMeaning(text) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if text := `PGPASSWORD="two words" psql`; !secret.MasksMeaning(text) {
		t.Errorf("%s passes for a plain token", secret.Mask(text))
	}
}

func TestMaskDiffKeepsEveryLine(t *testing.T) {
	const begin, end = "+-----BEGIN PRIVATE" + " KEY-----\n", "+-----END PRIVATE KEY-----\n+rm -rf build\n"
	got := secret.MaskDiff("@@ -0,0 +1,5 @@\n" + begin + "+bm90IGEga2V5\n+YXQgYWxs\n" + end)
	if want := "@@ -0,0 +1,5 @@\n" + begin + "+[masked]\n+[masked]\n" + end; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestMaskLeavesIDsAndPackages(t *testing.T) {
	for _, text := range []string{
		"curl https://github.com/acme/mcp/commit/a8f5f167f44f4964e6c998dee827110c12345678",
		"curl https://git.example.com/a/b/commit/a8f5f167f44f4964e6c998dee827110c12345678",
		"curl https://api.example.com/v4/zones/a8f5f167f44f4964e6c998dee827110c/records",
		"curl https://example.com/order/3f2a9c1b-7d4e-4f60-9a1b-2c3d4e5f6a7b",
		"curl https://example.com/blog/how-we-scaled-to-10m-users-3f2a9c1b7d4e",
		"curl https://example.com/api/CreateMultipartUploadRequestV2",
		"curl https://cdn.example.com/main.a8f5f167f44f4964e6c998de.js",
		"https://mcp.example.com/v1/streamable-http-transport/mcp",
		"https://mcp.example.com/${API_KEY}/sse",
		"uses: actions/setup-python3@main",
		"uses: actions/checkout@abcdefdb",
		"https://mcp.example.com/StreamableHttpTransport2/mcp",
		"npm i @types/node@latest && go get example.com/a/b@v1.2.3",
		"docker pull library/redis:7@sha256:1234abcd",
		"gcloud x --member=user:alice@example.com",
		"sqlplus /nolog @scripts/run.sql",
		"cargo login --registry my-registry",
		"Bash(cargo login:*)",
		"cargo publish -p my-crate && uv run -p 3.12 x && fly deploy -t release-2",
		"curl http://localhost:3000/users/me@example.com http://localhost:$PORT/a/b@c",
		`{"args": ["--token", "--verbose"], "name": "max_tokens", "value": "gpt4turbo"}`,
		"curl https://example.com/?code=404",
		"net user bob /delete",
		"twine upload -p $PYPI_TOKEN dist/*",
	} {
		if got := secret.Mask(text); got != text {
			t.Errorf("Mask(%q) = %q", text, got)
		}
	}
}
