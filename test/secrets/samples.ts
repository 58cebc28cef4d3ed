// In these samples «…» marks what must be masked; everything else must survive.
export const plain = (sample: string) => sample.replace(/[«»]/g, '');
export const masked = (sample: string) => sample.replace(/«[^»]*»/g, 'REDACTED');
export const withoutHashes = (text: string) => text.replace(/REDACTED-[0-9a-f]{1,8}/g, 'REDACTED');

/** A string as Go writes it in JSON. */
export const goJson = (text: string) =>
	JSON.stringify(text).replace(/[<>&]/g, character => `\\u00${character.charCodeAt(0).toString(16)}`);
export const record = (message: string, fields = '') =>
	`{"@level":"debug","@message":${goJson(message)},"@module":"provider.demo"${fields}}`;

export const CORE = '2025-03-04T05:06:07.123Z [TRACE] ';
export const PLUGIN = '2025-03-04T05:06:07.123Z [DEBUG] provider.terraform-provider-demo_v1.0.0: ';

// Built from parts, so that secret scanners do not take this file for a leak.
export const fake = (length: number) => 'Fake0'.repeat(length).slice(0, length);
export const AWS_KEY = `AKIA${fake(16).toUpperCase()}`;
export const GITHUB_TOKEN = `ghp_${fake(36)}`;
export const JWT = `eyJ${fake(20)}.eyJ${fake(30)}.${fake(40)}`;
export const BEGIN = ['-----BEGIN RSA', 'PRIVATE KEY-----'].join(' ');
export const END = '-----END RSA PRIVATE KEY-----';

export const SECRETS = [
	'refused: password «Fake0Fake1Fake2» is too common',
	"Setting key 'app/smtp' to '«Fake0Fake1Fake2»' in dc1",
	'POST https://chat.example.test/hooks/T1/«fakeFake0Fake1Fake2» failed',
	'{"value":"«fake»","type":"password"}',
	'{"key":"SEED","value":"«fake»","masked":true}',
	'STRIPE_KEY=«fake» SMTP_PASS=«fake» KMS_KEY=alias/app',
	'Args:[]string{"--redis-password", "«fake»", "--port", "1"}',
	'mysql -uroot -p«fakefake» shop',
	'Config{KeyData:[]uint8{«0x66, 0x61, 0x6b, 0x65»}, CAData:[]uint8(nil)}',
	'key [«102 97 107 101 102 97 107 101 102 97 107 101 10»] of 3',
	String.raw`Sent: body="«k8s\x00\x0c\x02v1\x12\x06Secret\"fake»" tf_rpc=Read`,
	'v1.Secret{Name:"app", StringData:map[string]string{"a":"«fake»", "b":"«fake»"}, Type:"Opaque"}',
	'{"data":{"a":"«ZmFrZQ==»"},"kind":"Secret","metadata":{"name":"app"}}',
	'map[data:map[«a:fake»] kind:Secret metadata:map[name:app]]',
	'<"data":tftypes.Map[tftypes.String]<"a":tftypes.String<"«fake»">>, "kind":tftypes.String<"Secret">>',
	'{Name:"web" SetSensitive:[{"name":"db.pw","type":<null>,"value":"«fake»"}] Chart:"web"}',
	'Processing Set_Sensitive element at index 0: {"db.pw" <null> "«fake»"}',
	'{"Environment":{"Variables":{"A":"«fake»","B":"«fake»"}},"FunctionName":"audit"}',
	'- .environment[0].variables: planned value cty.NilVal() is not ' +
		'cty.MapVal(map[string]cty.Value{"A":cty.StringVal("«fake»")})',
	'Action=RunInstances&UserData=«ZmFrZQ%3D%3D»&MinCount=1',
	'<userData><value>«ZmFrZQ==»</value></userData><requestId>1</requestId>',
	'{"lease_id":"","data":{"data":{"a":"«fake»"}},"warnings":"none"}',
	'Authorization: Bearer «fake»',
	'Authorization: «fake»',
	'Proxy-Authorization: Basic «ZmFrZQ==»',
	'Authorization: AWS4-HMAC-SHA256 Credential=«FAKE»/20250304/us-east-1/iam/aws4_request, ' +
		'SignedHeaders=host;x-amz-security-token, Signature=«00ff»',
	'Cookie: «a=fake; b=fake»',
	'X-Api-Key: «fake»',
	'X-Vault-Token: «fake»',
	'Private-Token: «fake»',
	'grant_type=client_credentials&client_assertion=«fake»&scope=api',
	'Action=AssumeRoleWithSAML&SAMLAssertion=«fake»&Version=2011-06-15',
	`git::https://«${fake(40)}»@git.example.test/infra.git and https://deploy@git.example.test/infra.git`,
	`GET https://example.test/v1/zones?key=«${fake(32)}»&page=2 and https://example.test/kv?key=terraform_state`,
	'curl -u admin:«fake» https://example.test',
	'{"role_id":"deploy","secret_id":"«00000000-0000-4000-8000-000000000000»"} secret_id=prod/database',
	`curl -H "Authorization: Bearer «fake»" -H 'X-Api-Key: «fake»' https://example.test`,
	'err="bad cookie: «a=b»" password=«fake»',
	'Sent: http.request.header.authorization="Bearer «fake»" http.request.header.x_api_key=«fake» http.method=GET',
	'http.Header{"Authorization":[]string{"Bearer «fake»"}, "Accept":[]string{"*/*"}}',
	'map[Accept:[*/*] Authorization:[Bearer «fake»]]',
	'{"Set-Cookie":["«a=fake»","«b=fake»"],"Vary":["Origin"]}',
	`the key «${AWS_KEY}» is not known`,
	`cloning with «${GITHUB_TOKEN}» and «glpat-${fake(20)}» and «xoxb-1${fake(20)}» and «hvs.${fake(30)}»`,
	`using «${fake(14)}.atlasv1.${fake(60)}», «ya29.${fake(40)}», «AIza${fake(35)}» or «${JWT}».`,
	`POST https://hooks.slack.com/services/«T0/B0/${fake(24)}» failed`,
	'GET /b?X-Amz-Credential=«FAKE»%2F20250304%2Fs3&X-Amz-Signature=«00ff»&X-Amz-Expires=60 HTTP/1.1',
	'AzureRM Response for https://a.example.test/c?sv=2020&sig=«fake%3D»&sp=r: ',
	'AzureRM Response for https://a.example.test/c?sv=2020&sig=«fake%3D»: ',
	'dial postgres://admin:«fa@ke»@db.example.test:5432/app: refused',
	'dial admin:«fake»@tcp(db:3306)/app',
	'Server=db;User Id=sa;Password=«fake words»;Encrypt=true',
	'AccountName=demo;AccountKey=«ZmFrZQ==»;EndpointSuffix=example.test',
	'Action=CreateDBInstance&MasterUserPassword=«fake%21»&Port=5432',
	'password=«fa,k;e&» user=demo',
	'TF_VAR_db_password=«fake» TF_TOKEN_app_terraform_io=«fake» AWS_REGION=us-east-1',
	'login --password «fake» --user demo',
	String.raw`{"user":"demo","password":"«fa\"ke\\»","client_secret": "«fake»","port":1}`,
	String.raw`{"Name":"db","SecretString":"«{\"a\":\"fake\"}»"}`,
	'{"Name":"/db","Value":"«fake»","Type":"SecureString"}',
	'[{"name":"DB_PASSWORD","value":"«fake»"},{"name":"PORT","value":"5432"}]',
	'{"keys":[{"keyName":"key1","value":"«fake»"}]}',
	'<Credentials><SecretAccessKey>«fake»</SecretAccessKey>' +
		'<SessionToken>«fake»</SessionToken><Arn>a</Arn></Credentials>',
	'<a:Password><![CDATA[«fa<ke»]]></a:Password>',
	'<wsse:Password Type="text">«fake»</wsse:Password>',
	'  12:   password = "«fake»"',
	'    │ var.db_password is "«fake»"',
	'      ~ password = "«old»" -> "«new»"',
	'  master.0.password:  "" => "«fake»" (forces new resource)',
	'  password = «fake words»',
	'password: «fake words»',
	'connecting with password: «fake123»',
	'{User:demo Password:«fake» Port:1}',
	'Attributes:map[string]string{"id":"db-1", "password":"«fake»"}',
	'"password":*terraform.ResourceAttrDiff{Old:"«old»", New:"«new»", NewComputed:false, ' +
		'NewRemoved:false, NewExtra:"«new»", Type:0x0}',
	'map[string]cty.Value{"token":cty.StringVal("«fake»")}',
	'      - .password: planned value cty.StringVal("«fake»") for a non-computed attribute',
	'      - .password: planned value cty.StringVal("«new»") does not match config value cty.StringVal("«old»")',
	'body="{"password":"«fake»","id":"1"}" tf_rpc=Configure',
	`key: ${BEGIN} «${fake(64)} ${fake(20)}» ${END}`,
	String.raw`CLI args: []string{"terraform", "apply", "-var", "a=«two words»", "-var=b=«[\"x\"]»", ` +
		`"--var", "c=«1»", "-var-file=a.tfvars"}`,
	'CLI command args: []string{"init", "-backend-config=key=«fake»", "-backend-config", "prod.hcl"}',
	`TF_CLI_ARGS_plan value: "-var a=«fake» -var 'b=«two words»' -no-color"`,
	'TF_CLI_ARGS value: "-var=a=«fake» -no-color"',
	'Running command: terraform apply -var a=«two words» -var=b=«fake» -auto-approve',
];

export const INNOCENT = [
	'Retrieving credentials: tf_req_id=3f2a9c10-7b41-4e55-9d02-6c1e8a47b0d3 tf_rpc=ConfigureProvider',
	'sudo: ALL=(ALL) NOPASSWD:ALL',
	'Credential=AKIA************0001/20250304/us-east-1/iam/aws4_request, Signature=*****',
	'password=[withheld] token="[withheld:1a2b3c4d]"',
	'{RepositoryPassword:<null> PrivateKeyPem:<unknown>}',
	'{"data":{"a":"kept"},"kind":"ConfigMap"}',
	'{"variables":{"a":"kept"}}',
	'the secret production-database-login was not found',
	'the key 1234abcd-12ab-34cd-56ef-1234567890ab is disabled',
	'ports [80 443 110 8080]',
	'aws_secretsmanager_secret.password: Creating...',
	'aws_secretsmanager_secret.password: Creation complete after 1s [id=abc123]',
	'var.password (expand)',
	'random_password.db -> x',
	'token - *terraform.NodeX',
	'vertex "var.password": starting visit (*terraform.NodeRootVariable)',
	String.raw`vertex "a.b[\"password=x\"]": visit complete`,
	'a.b["token: abc123def"] - *terraform.NodeX',
	'a.b["-var x=y"] - *terraform.NodeX',
	'module.hvs.aws_instance.a_name_that_goes_on_and_on - *terraform.NodeX',
	'ReferenceTransformer: "output.token" references: [var.secret local.api_key]',
	'CBDEdgeTransformer: inverting edge: a.password => b.token',
	'InvalidClientTokenId: The security token included in the request is invalid.',
	'ExpiredToken: The security token included in the request is expired',
	'cannot load credentials: profile1 not found',
	'cannot refresh token: connection refused',
	'oauth2: cannot fetch token: 401 Unauthorized',
	'Retrieved credentials: tf_aws.credentials_source="SharedConfigCredentials: /home/ci/.aws/credentials"',
	'{"SecretId":"arn:aws:secretsmanager:us-west-1:111122223333:secret:app/password-2f3d"}',
	'{"NextToken":"abc1","nextPageToken":"abc1","ClientToken":"abc1","ClientRequestToken":"abc1","KmsKeyId":"abc1"}',
	'{"password":null,"require_password":true,"token":"","secret":{"name":"a"},"Key":"Name","Value":"web"}',
	'{"Name":"/db","Type":"String","Value":"abc1"}',
	'password = var.password',
	'password = (sensitive value)',
	'password: "" => "<computed>"',
	'Config{DisableCheckpointSignature:false}',
	'tf_req_id=1f2e tf_resource_type=aws_secretsmanager_secret tf_attribute_path=password aws.s3.key=a/b.tfstate',
	'GET http://localhost:8080?user=a@example.test git::ssh://git@example.test:org/repo',
	'HTTP/1.1 401 Unauthorized',
	'Www-Authenticate: Bearer realm="example"',
	'pass <token> to log in',
	`expected ${BEGIN} at the start`,
];

export const SEVERAL_LINES = [
	['kind: Secret', 'data:', '  a: «ZmFrZQ==»', '  b: |', '    «fake»', 'type: Opaque'],
	['{', '"Environment": {', '"Variables": {', '"A": "«fake»",', '"B": "«fake»"', '}', '},', '"Role": "kept"', '}'],
	['+ environment {', '+ variables = {', '+ "A" = "«old»" -> "«new»"', '}', '}', '+ role = "kept"'],
	[BEGIN, `«${fake(64)}»`, `«${fake(64)}»`, '«Fake»', END, 'root'],
	['<SessionToken>', `«${fake(40)}»`, '«Fake»</SessionToken>', '<Arn>a</Arn>'],
	[`{"token": "«${fake(40)}»`, `«${fake(40)}»`, '«Fake»",', '"id": "a"}'],
	[`X-Amz-Security-Token: «${fake(60)}»`, `«${fake(60)}»`, '«Fake==»', 'Accept-Encoding: gzip'],
	['{', '"password":', '"«fake»",', '"id": "a"', '}'],
	['{', '"Type": "SecureString",', '"Value": "«fake»",', '"Version": 1', '},', '{', '"Value": "kept"', '}'],
	['{', '"name": "API_TOKEN",', '"value": "«fake»"', '}'],
	['password = <<EOT', '«two words»', 'EOT', 'id = 1'],
	['password: |', '  «two words»', '  «more»', 'user: demo'],
];
