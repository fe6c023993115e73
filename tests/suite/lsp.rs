//! The language server, spoken to as an editor would.

use std::collections::HashMap;
use std::io::{BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use insta::assert_snapshot;
use lsp_server::Message;
use serde_json::{Value, json};

use crate::support::{Folder, Game, Running, command, items};

/// Marks the cursor in a text.
const CURSOR: char = '‸';

struct Editor {
    folder: Folder,
    server: Child,
    messages: Receiver<Value>,
    /// The latest for each URI.
    diagnostics: HashMap<String, Value>,
}

impl Editor {
    fn launch(folder: Folder) -> Self {
        let mut server =
            command(folder.path(), "lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let ((sender, messages), mut out) = (channel(), BufReader::new(server.stdout.take().unwrap()));
        std::thread::spawn(move || {
            while let Some(read) = Message::read(&mut out).transpose() {
                sender
                    .send(
                        read.map_or_else(
                            |why| json!({"unread": why.to_string()}),
                            |received| json!(received),
                        ),
                    )
                    .ok();
            }
        });
        Self { folder, server, messages, diagnostics: HashMap::new() }
    }

    fn on(folder: Folder, capabilities: Value) -> Self {
        let mut editor = Self::launch(folder);
        editor.ask("initialize", json!({"capabilities": capabilities, "rootUri": editor.uri("")}));
        editor.tell("initialized", json!({}));
        editor
    }

    fn new() -> Self {
        let status = json!({"id": "ill", "name": "Ill", "statModifiers": {"might": 0.5}});
        Self::on(Game::new().push("Statuses.json", "", status).on_disk(), json!({}))
    }

    fn uri(&self, name: &str) -> String {
        format!("file://{}", self.folder.path().join(name).display())
            .replace(' ', "%20")
            .replace('é', "%C3%A9")
    }

    /// In one write.
    fn send(&mut self, bodies: &[String]) {
        let text: String =
            bodies.iter().map(|body| format!("Content-Length: {}\r\n\r\n{body}", body.len())).collect();
        self.server.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    }

    fn tell(&mut self, method: &str, params: Value) {
        self.send(&[json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string()]);
    }

    fn next(&mut self) -> Value {
        let message = self.messages.recv_timeout(Duration::from_secs(60)).unwrap();
        if let Some(uri) = message["params"]["uri"].as_str() {
            self.diagnostics.insert(uri.into(), message["params"]["diagnostics"].clone());
        }
        message
    }

    fn response(&mut self) -> Value {
        std::iter::repeat_with(|| self.next()).find(|message| message["method"].is_null()).unwrap()
    }

    /// The result, or else the error's code.
    fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(&[json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string()]);
        let mut response = self.response();
        if response["error"].is_null() { response["result"].take() } else { response["error"]["code"].take() }
    }

    /// Gives the document and the position of any cursor, in UTF-16 units.
    fn open(&mut self, name: &str, text: &str) -> Value {
        let (uri, before) = (self.uri(name), text.split(CURSOR).next().unwrap());
        let document =
            json!({"uri": uri, "languageId": "json", "version": 1, "text": text.replace(CURSOR, "")});
        self.tell("textDocument/didOpen", json!({"textDocument": document}));
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        json!({"textDocument": {"uri": uri}, "position": {"line": before.matches('\n').count(), "character": character}})
    }

    fn at(&mut self, method: &str, name: &str, text: &str, more: Value) -> Value {
        let mut params = self.open(name, text);
        params.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        self.ask(&format!("textDocument/{method}"), params)
    }

    /// Each of a file's diagnostics as its rule and range, once the server has caught up.
    fn findings(&mut self, name: &str) -> String {
        self.ask("workspace/symbol", json!({"query": "no such entry"}));
        let all = self.diagnostics.get(&self.uri(name)).cloned().unwrap_or(json!([]));
        let loud = items(&all).iter().filter(|diagnostic| diagnostic["severity"] != 3);
        loud.map(|diagnostic| {
            format!("{} {}", diagnostic["code"].as_str().unwrap(), span(&diagnostic["range"]))
        })
        .collect::<Vec<_>>()
        .join(", ")
    }

    fn until(&mut self, name: &str, is_done: impl Fn(&str) -> bool) {
        while !is_done(&self.findings(name)) {
            self.next();
        }
    }

    fn places(&self, locations: &Value) -> Vec<String> {
        let file = |location: &Value| location["uri"].as_str().unwrap().replace(&self.uri(""), "");
        items(locations)
            .iter()
            .map(|location| format!("{} {}", file(location), span(&location["range"])))
            .collect()
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).ok();
    }
}

fn span(range: &Value) -> String {
    format!("{}:{}-{}", range["start"]["line"], range["start"]["character"], range["end"]["character"])
}

/// `Moves.json`, with these keys in `poke`, on its second line after an emoji.
fn moves(keys: &str) -> String {
    format!(
        "[{{\"id\": \"rest\", \"category\": \"trick\", \"target\": \"self\"}},\r\n{{\"id\": \"poke\", \"name\": \"🐇é\", \"category\": \"blow\", {keys}}}]"
    )
}

fn edited(text: &str, edits: &Value) -> String {
    let mut lines: Vec<Vec<u16>> =
        text.replace(CURSOR, "").split('\n').map(|line| line.encode_utf16().collect()).collect();
    for edit in items(edits).iter().rev() {
        let number = |end: &str, key: &str| edit["range"][end][key].as_u64().unwrap() as usize;
        let new = edit["newText"].as_str().unwrap().encode_utf16();
        lines[number("start", "line")].splice(number("start", "character")..number("end", "character"), new);
    }
    lines.iter().map(|units| String::from_utf16(units).unwrap()).collect::<Vec<_>>().join("\n")
}

#[test]
fn diagnostics_follow_the_keys_in_whichever_encoding_was_agreed() {
    for (encoding, start) in [(None, 65), (Some("utf-8"), 68), (Some("utf-32"), 64)] {
        let general = json!({"positionEncodings": Vec::from_iter(encoding)});
        let mut editor = Editor::on(Game::new().on_disk(), json!({"general": general}));
        editor.open("Moves.json", &moves(r#""power": "user.sped""#));
        assert_eq!(editor.findings("Moves.json"), format!("unknown-variable 1:{start}-{}", start + 4));
        let range =
            json!({"start": {"line": 1, "character": start + 3}, "end": {"line": 1, "character": start + 4}});
        let document = json!({"uri": editor.uri("Moves.json"), "version": 2});
        editor.tell(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"range": range, "text": ""}]}),
        );
        assert_eq!(editor.findings("Moves.json"), "");
    }
}

#[test]
fn a_buffer_reaches_the_other_files_of_its_own_setup_until_it_is_closed() {
    let folder = Folder::empty();
    for (name, text) in Game::new().texts() {
        ["one café", "two"].iter().for_each(|setup| folder.write(&format!("{setup}/{name}"), &text));
    }
    let mut editor = Editor::on(folder, json!({}));
    let document = editor.open("one café/Moves.json", &moves(r#""power": 1"#).replace("poke", "prod"));
    ["package.json", "shop/Items.json", "two/notes.json"]
        .iter()
        .for_each(|name| _ = editor.open(name, "{ broken"));
    assert!(editor.findings("one café/Bakemons.json").starts_with("unknown-id"));
    assert!(editor.diagnostics.keys().all(|uri| uri.contains("/one%20")), "{:?}", editor.diagnostics);
    editor.tell("textDocument/didClose", document);
    assert_eq!(editor.findings("one café/Bakemons.json"), "");
}

#[test]
fn changes_on_the_disk_and_in_the_config_are_followed() {
    let mut editor = Editor::new();
    assert_eq!(editor.findings("Moves.json"), "");
    editor.folder.write("Moves.json", moves(r#""power": 5, "colour": 1"#));
    editor.until("Moves.json", |shown| shown.starts_with("unknown-key"));
    editor.folder.write("tiltyard.toml", "[rules]\nunknown-key = \"off\"");
    editor.until("Moves.json", str::is_empty);
    editor.folder.write("Teams/C.json", "{");
    editor.until("Teams/C.json", |shown| !shown.is_empty());
    std::fs::remove_file(editor.folder.path().join("Teams/C.json")).unwrap();
    editor.until("Teams/C.json", str::is_empty);
}

#[test]
fn completion_offers_what_exists_in_that_place_even_in_broken_text() {
    let mut editor = Editor::new();
    let cases = [
        ("Moves.json", r#"[{"id": "a", "power": 1, "‸"#),
        ("Moves.json", r#"[{"id": "a" "category": ‸ "pp": 3"#),
        ("Moves.json", r#"[{"id": "a", "triggers": [{"on": "‸"}]"#),
        ("Moves.json", r#"[{"triggers": [{"effects": [{‸ "type": "applyStatus"}]"#),
        ("Moves.json", r#"[{"power": "2 * (‸"#),
        ("Moves.json", r#"[{"name": "🐇", "power": "user.raw.mi‸ + 1"}]"#),
        ("Moves.json", r#"[{"power": "hasStatus(target, '‸"#),
        ("Moves.json", r#"[{"power": "move.type == '‸'"}]"#),
        ("Items.json", r#"[{"triggers": [{"condition": "‸", "on": "turnEnd"}]}]"#),
        ("Rules.json", r#"{"stats": ["hp"], "statFormulas": {"hp": "‸"#),
        ("Teams/A.json", r#"{"members": [{"species": "‸"#),
        ("Moves.json", r#"[{"name": "a‸"}]"#),
        ("Moves.json", "[{ // ‸\n}]"),
    ];
    assert_snapshot!(
        cases
            .map(|(name, text)| {
                let found = editor.at("completion", name, text, json!({}));
                editor.tell("textDocument/didClose", json!({"textDocument": {"uri": editor.uri(name)}}));
                let all = found.as_array().cloned().unwrap_or_default();
                let labels: Vec<_> = all.iter().map(|item| item["label"].as_str().unwrap()).collect();
                let first =
                    all.first().map(|item| edited(text, &json!([item["textEdit"]]))).unwrap_or_default();
                format!("{text}\n{first}\n{}\n\n", labels.join(" "))
            })
            .concat()
    );
}

#[test]
fn hover_and_signatures_explain_keys_names_and_entries() {
    let mut editor = Editor::new();
    let hovers = [
        r#""po‸wer": 1"#,
        r#""power": "user.hpPer‸cent""#,
        r#""power": "cla‸mp(1, 2, 3)""#,
        r#""power": "hasStatus(user, 'i‸ll')""#,
        r#""target": "al‸ly""#,
    ]
    .map(|keys| {
        format!(
            "{keys}\n{}\n\n",
            editor.at("hover", "Moves.json", &moves(keys), json!({}))["contents"]["value"].as_str().unwrap()
        )
    });
    assert_snapshot!(hovers.concat());
    let help = editor.at("signatureHelp", "Moves.json", r#"[{"power": "clamp(max(1, 2), ‸"#, json!({}));
    assert!(
        help["signatures"][0]["label"].as_str().unwrap().starts_with("clamp(")
            && help["activeParameter"] == 1
    );
}

#[test]
fn an_id_is_found_and_renamed_across_files_and_inside_formulas() {
    let (mut editor, text) = (Editor::new(), moves(r#""power": "user.mi‸ght + target.raw.might""#));
    let found = editor.at("definition", "Moves.json", &text, json!({}));
    assert_eq!(editor.places(&found), ["Rules.json 7:4-11"]);
    let found =
        editor.at("references", "Moves.json", &text, json!({"context": {"includeDeclaration": false}}));
    assert_eq!(
        editor.places(&found).iter().map(|place| &place[..5]).collect::<Vec<_>>(),
        ["Bakem", "Bakem", "Rules", "Statu", "Moves", "Moves"]
    );
    assert_eq!(span(&editor.at("prepareRename", "Moves.json", &text, json!({}))["range"]), "1:65-70");
    let changes = editor.at("rename", "Moves.json", &text, json!({"newName": "brawn"}))["changes"].take();
    assert_eq!(changes.as_object().unwrap().len(), 4);
    for (name, text) in [("Moves.json", text.clone()), ("Rules.json", editor.folder.read("Rules.json"))] {
        assert_eq!(
            edited(&text, &changes[editor.uri(name)]),
            text.replace(CURSOR, "").replace("might", "brawn")
        );
    }
    assert_eq!(editor.at("rename", "Moves.json", &text, json!({"newName": "guard"})), -32803);
}

#[test]
fn a_uri_is_taken_however_it_is_spelt_and_comes_back_the_same() {
    for (host, place, spelt) in [
        ("", "my gâme [1] {x}|^", "my gâme [1] {x}|^"),
        ("", "C# 100%", "C# 100%"),
        ("localhost", "a b[é]", "a%20b%5b%c3%a9]"),
    ] {
        let folder = Folder::empty();
        Game::new().texts().iter().for_each(|(name, text)| folder.write(&format!("{place}/{name}"), text));
        let root = format!("file://{host}{}/{spelt}", folder.path().display());
        let mut editor = Editor::launch(folder);
        let folders =
            [&*root, "untitled:New 1", "file:///c:/no where", ""].map(|uri| json!({"uri": uri, "name": "x"}));
        assert!(
            editor.ask("initialize", json!({"capabilities": {}, "workspaceFolders": folders})).is_object()
        );
        let [moves_uri, team_uri] = ["Moves.json", "Teams/A.json"].map(|name| format!("{root}/{name}"));
        let document =
            json!({"uri": moves_uri, "languageId": "json", "version": 1, "text": moves(r#""acuracy": 9"#)});
        editor.tell("textDocument/didOpen", json!({"textDocument": document}));
        let at = json!({"textDocument": {"uri": moves_uri}, "position": {"line": 1, "character": 9}, "newName": "prod"});
        let changes = editor.ask("textDocument/rename", at)["changes"].take();
        assert!(changes[&moves_uri].is_array() && changes[&team_uri].is_array(), "{changes}");
        assert!(editor.diagnostics[&moves_uri].to_string().contains("unknown-key"));
    }
}

#[test]
fn a_fix_and_an_ignore_comment_each_clear_a_finding() {
    let (mut editor, text) = (Editor::new(), moves(r#""power": 1, "acuracy": 90"#));
    let range = json!({"start": {"line": 1, "character": 64}, "end": {"line": 1, "character": 64}});
    let actions =
        editor.at("codeAction", "Moves.json", &text, json!({"range": range, "context": {"diagnostics": []}}));
    assert_eq!(
        items(&actions).iter().map(|action| &action["title"]).collect::<Vec<_>>(),
        ["Change to `accuracy`", "Ignore `unknown-key` here"]
    );
    for action in items(&actions) {
        editor.open("Moves.json", &edited(&text, &action["edit"]["changes"][editor.uri("Moves.json")]));
        assert_eq!(editor.findings("Moves.json"), "");
    }
}

#[test]
fn symbols_and_tokens_cover_entries_and_formulas() {
    let (mut editor, text) = (Editor::new(), moves(r#""power": "max(user.spe, 2) * turn""#));
    let names =
        |symbols: Value| items(&symbols).iter().map(|symbol| symbol["name"].clone()).collect::<Value>();
    assert_eq!(names(editor.at("documentSymbol", "Moves.json", &text, json!({}))), json!(["rest", "poke"]));
    assert_eq!(names(editor.ask("workspace/symbol", json!({"query": "HRe"}))), json!(["hare"]));
    assert_eq!(
        editor.at("semanticTokens/full", "Moves.json", &text, json!({}))["data"],
        json!(
            [
                [1, 60, 3, 4, 0],
                [0, 4, 4, 0, 0],
                [0, 5, 3, 3, 0],
                [0, 5, 1, 5, 0],
                [0, 3, 1, 7, 0],
                [0, 2, 4, 1, 0]
            ]
            .concat()
        )
    );
}

#[test]
fn it_keeps_to_the_protocol_from_start_to_exit() {
    let mut editor = Editor::launch(Game::new().on_disk());
    assert_eq!(editor.ask("workspace/symbol", json!({"query": ""})), -32002);
    assert_eq!(editor.ask("initialize", json!({"capabilities": {}}))["serverInfo"]["name"], "tiltyard");
    assert_eq!(
        [editor.ask("$/nothing", json!({})), editor.ask("textDocument/hover", json!([3]))],
        [-32601, -32602]
    );
    editor.tell("textDocument/didChange", json!({"textDocument": 3}));
    editor.send(&["{ not json".into()]);
    assert!(editor.response()["unread"].is_string(), "its id is null");
    let cancel = json!({"jsonrpc": "2.0", "method": "$/cancelRequest", "params": {"id": "x"}});
    editor.send(
        &[
            json!({"jsonrpc": "2.0", "id": "x", "method": "workspace/symbol", "params": {"query": ""}}),
            cancel,
        ]
        .map(|message| message.to_string()),
    );
    let response = editor.response();
    assert!(response["id"] == "x" && (response["result"].is_array() || response["error"]["code"] == -32800));
    assert_eq!(
        [editor.ask("shutdown", Value::Null), editor.ask("shutdown", Value::Null)],
        [Value::Null, json!(-32600)]
    );
    editor.tell("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(0));
    let mut editor = Editor::new();
    editor.tell("exit", Value::Null);
    assert_eq!(editor.server.wait().unwrap().code(), Some(1));
}

#[test]
fn no_request_fails_at_any_point_of_typing_a_file() {
    let mut editor = Editor::new();
    let text = moves(
        r#""power": "hasStatus(user, \"ill\") ? max(user.\u0073pe, '🐇') : 1", /* c */ "triggers": [{"on": "hit", "message": "{user} é"}]"#,
    );
    for (at, _) in text.char_indices().skip(60) {
        for typed in [format!("{}{CURSOR}", &text[..at]), format!("{}{CURSOR}{}", &text[..at], &text[at..])] {
            let mut params = editor.open("Moves.json", &typed);
            params["newName"] = "other".into();
            params["context"] = json!({"includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false});
            params["range"] =
                json!({"start": {"line": 0, "character": 0}, "end": {"line": 9, "character": 999}});
            for method in [
                "completion",
                "hover",
                "signatureHelp",
                "references",
                "prepareRename",
                "rename",
                "codeAction",
                "documentSymbol",
                "semanticTokens/full",
            ] {
                let answer = editor.ask(&format!("textDocument/{method}"), params.clone());
                assert!(!answer.is_number() || answer == -32803, "{method} gave {answer} in {typed}");
            }
        }
    }
}

#[test]
fn a_pictuary_monster_gets_findings_completion_and_help_in_its_own_words() {
    let mut editor = Editor::on(Folder::copy_of(crate::shipped::CAST), json!({}));
    let name = "monsters/wickling.json";
    let text = editor.folder.read(name);
    editor.open(name, &text.replace("\"burn\"", "\"burned\""));
    assert!(editor.findings(name).starts_with("undefined-name 27:"), "{}", editor.findings(name));
    let offered =
        editor.at("completion", name, &text.replace("\"healingBlocked\"", "\"‸\""), json!({})).to_string();
    assert!(offered.contains("drainInversion") && !offered.contains("multiplyDamage"), "{offered}");
    let help = editor.at("hover", name, &text.replace("\"nature\"", "\"nat‸ure\""), json!({})).to_string();
    assert!(help.contains("Raises one stat"), "{help}");
}

#[test]
fn a_team_in_text_is_checked_as_it_is_typed_and_its_names_lead_to_their_entries() {
    let mut editor = Editor::new();
    editor.open("Teams/New.txt", "Émile (Hare)\r\n- Pok\r\n\r\nÉmilie (Toad)\r\nLevel: 5\r\n");
    assert_eq!(editor.findings("Teams/New.txt"), "unknown-id 1:2-5, illegal-team 3:0-13");
    let found = editor.at("definition", "Teams/New.txt", "Hare\n- PO‸KE\n", json!({}));
    assert!(editor.places(&found)[0].starts_with("Moves.json"), "{found}");
    assert_eq!(editor.findings("Teams/New.txt"), "");
}

#[test]
fn a_priority_list_is_checked_completed_described_found_and_renamed() {
    const LIST: &str = "PriorityLists/Own.json";
    let folder = Game::new().on_disk();
    folder.write(LIST, r#"{"rules": [{"move": "rest"}]}"#);
    let renames =
        json!({"workspace": {"workspaceEdit": {"documentChanges": true, "resourceOperations": ["rename"]}}});
    let mut editor = Editor::on(folder, renames);
    let team = r#"{"list": "O‸wn", "members": [{"species": "hare", "level": 50, "moves": ["poke"]}]}"#;
    let found = editor.at("definition", "Teams/A.json", team, json!({}));
    assert_eq!(editor.places(&found), [format!("{LIST} 0:0-0")]);
    let hover = editor.at("hover", "Teams/A.json", team, json!({}));
    assert!(hover["contents"]["value"].as_str().unwrap().contains("Use rest."), "{hover}");
    let renamed = editor.at("rename", "Teams/A.json", team, json!({"newName": "Mine"}));
    assert_eq!(
        items(&renamed["documentChanges"]).last().unwrap()["newUri"],
        editor.uri("PriorityLists/Mine.json")
    );

    editor.open(LIST, r#"{"rules": [{"move": "rets"}]}"#);
    assert_eq!(editor.findings(LIST), "unknown-id 0:20-26");
    for (name, text, wanted) in [
        ("Teams/A.json", r#"{"list": "‸"#, "Own"),
        (LIST, r#"{"rules": [{"‸"#, "oneOf"),
        (LIST, r#"{"rules": [{"oneOf": [{"‸"#, "weight"),
        (LIST, r#"{"rules": [{"move": "‸"#, "poke"),
        (LIST, r#"{"rules": [{"send": ["‸"#, "toad"),
        (LIST, r#"{"rules": [{"highest": "‸"#, "damage"),
        (LIST, r#"{"rules": [{"if": "other.‸"#, "hpPercent"),
        (LIST, r#"{"otherwise": "‸"#, "hard"),
    ] {
        let found = editor.at("completion", name, text, json!({}));
        assert!(items(&found).iter().any(|item| item["label"] == wanted), "{text}: {found}");
    }
}
