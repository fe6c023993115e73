//! Matches between processes, over real sockets on loopback.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tiltyard::request::{Language, Source};
use tiltyard_net::{Code, Guest};

use crate::support::{Folder, command};
use crate::workbench::Person;

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

struct Room {
    folder: Folder,
    host: Process,
    news: Lines<BufReader<ChildStdout>>,
    code: Code,
}

impl Room {
    fn open(game: &str, options: &str) -> Self {
        let folder = Folder::copy_of(&format!("setups/{game}"));
        let line = format!("host --bind 127.0.0.1:0 --format jsonl --log match.json {options}");
        let mut host = Process(command(folder.path(), &line).stdout(Stdio::piped()).spawn().unwrap());
        let mut news = BufReader::new(host.0.stdout.take().unwrap()).lines();
        let first: Value = serde_json::from_str(&news.next().unwrap().unwrap()).unwrap();
        Self { folder, host, news, code: first["code"].as_str().unwrap().parse().unwrap() }
    }

    fn join(&self, code: Code, options: &str) -> Process {
        Process(
            command(self.folder.path(), &format!("join {code} {options}"))
                .stdout(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    /// The host's news, as far as the first of that kind.
    fn until(&mut self, event: &str) -> Vec<Value> {
        let mut all: Vec<Value> = Vec::new();
        while all.last().is_none_or(|last| last["event"] != event) {
            all.push(
                serde_json::from_str(
                    &self.news.next().unwrap_or_else(|| panic!("no {event} in {all:?}")).unwrap(),
                )
                .unwrap(),
            );
        }
        all
    }

    /// Everybody must end well, and each log must verify.
    fn finish(mut self, guests: impl IntoIterator<Item = Process>) -> Vec<Value> {
        let news = self.until("end");
        for mut guest in guests.into_iter().chain([self.host]) {
            assert!(guest.0.wait().unwrap().success(), "{news:?}");
        }
        for name in
            self.folder.names().iter().filter(|name| name.starts_with("match")).chain([&"match.json".into()])
        {
            let verified = self.folder.run(&format!("replay {name} --verify"));
            assert_eq!(verified.code, 0, "{}", verified.all());
        }
        news
    }

    /// A guest that speaks the protocol by hand. `changes` are laid over a right greeting, with the team Wisps.
    fn knock(&self, changes: Value) -> Raw {
        let guest = Guest::new(self.code, &Source::from(self.folder.path()), None, "", &()).unwrap();
        let team: Value = serde_json::from_str(&self.folder.read("Teams/Wisps.json")).unwrap();
        let entry = json!({ "game": guest.version().game_digest(), "name": "raw", "team": team });
        let mut hello = json!({ "secret": self.code.secret, "protocol": 1, "release": env!("CARGO_PKG_VERSION"), "entry": entry });
        for (pointer, value) in changes.as_object().unwrap() {
            *hello.pointer_mut(pointer).unwrap() = value.clone();
        }
        let mut raw = Raw(BufReader::new(TcpStream::connect(self.code.address).unwrap()));
        raw.send(hello);
        raw
    }
}

struct Raw(BufReader<TcpStream>);

impl Raw {
    fn send(&mut self, message: Value) {
        writeln!(self.0.get_mut(), "{message}").unwrap();
    }

    /// The messages as far as the first that starts with that text.
    fn until(&mut self, start: &str) -> Vec<String> {
        let mut all: Vec<String> = Vec::new();
        while all.last().is_none_or(|last| !last.starts_with(start)) {
            all.push(
                (&mut self.0).lines().next().unwrap_or_else(|| panic!("no {start} in {all:?}")).unwrap(),
            );
        }
        all
    }
}

/// Passes connections on slowly and in pieces, and cuts each of the first two after so many bytes from the host.
fn bad_network(code: Code, cut_after: usize) -> Code {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let SocketAddr::V4(address) = listener.local_addr().unwrap() else { panic!() };
    std::thread::spawn(move || {
        for (number, guest) in listener.incoming().flatten().enumerate() {
            let Ok(host) = TcpStream::connect(code.address) else { return };
            let most = if number < 2 { cut_after * (number + 1) } else { usize::MAX };
            let ways = [(&guest, &host, usize::MAX), (&host, &guest, most)];
            for (mut from, mut to, mut left) in
                ways.map(|(from, to, most)| (from.try_clone().unwrap(), to.try_clone().unwrap(), most))
            {
                to.set_nodelay(true).unwrap();
                std::thread::spawn(move || {
                    let mut piece = [0; 61];
                    while let Ok(length @ 1..) = from.read(&mut piece)
                        && length < left
                        && to.write_all(&piece[..length]).is_ok()
                    {
                        left -= length;
                        std::thread::sleep(Duration::from_micros(300));
                    }
                    [from, to].iter().for_each(|end| _ = end.shutdown(Shutdown::Both));
                });
            }
        }
    });
    Code { address, ..code }
}

fn count(news: &[Value], event: &str) -> usize {
    news.iter().filter(|own| own["event"] == event).count()
}

#[test]
fn two_processes_finish_a_best_of_three_across_dropped_connections_while_another_watches() {
    let mut room = Room::open("lanternfen", "--best-of 3");
    let watcher = room.join(room.code, "--watch");
    room.until("joined");
    let guests = [
        room.join(bad_network(room.code, 2500), "--team Wisps --ai hard"),
        room.join(room.code, "--team Mudlarks --ai easy"),
    ];
    let news = room.finish(guests.into_iter().chain([watcher]));
    assert!(
        count(&news, "rejoined") > 0 && count(&news, "result") >= 2 && count(&news, "out_of_time") == 0,
        "{news:?}"
    );
    let firsts: Vec<_> =
        news.iter().filter(|own| own["event"] == "battle").map(|own| &own["first"]).collect();
    assert_ne!(firsts[0], firsts[1]);
}

#[test]
fn every_dialect_and_turn_system_can_be_played() {
    for game in ["clockspire", "bricabrac", "bbp", "tidewrack", "gen1"] {
        let room = Room::open(game, "--turn-cap 40");
        let guests = [0; 2].map(|_| room.join(room.code, "--team random --ai normal"));
        assert_eq!(count(&room.finish(guests), "out_of_time"), 0, "{game}");
    }
}

#[test]
fn strangers_and_rubbish_end_only_their_own_connections() {
    let mut room = Room::open("lanternfen", "");
    let mut idle: Vec<_> = (0..50).map(|_| TcpStream::connect(room.code.address).unwrap()).collect();
    let wisps = room.join(bad_network(room.code, usize::MAX / 4), "--team Wisps --ai easy");
    room.until("joined");
    for (changes, refusal) in [
        (json!({ "/secret": room.code.secret ^ 1 }), "\"code\""),
        (json!({ "/protocol": 2 }), "\"release\""),
        (json!({ "/entry/game": "other" }), "\"game\""),
        (json!({ "/entry/team/members/0/level": 9999 }), "level"),
        (
            json!({ "/entry/team": { "members": [{ "species": "duskbat", "level": 10, "moves": ["lurk"] }], "encounter": {} } }),
            "\"team\"",
        ),
        (json!({ "/entry/team": [[7]] }), "\"team\""),
    ] {
        let told = room.knock(changes).until("{\"refused\"");
        assert!(told.concat().contains(refusal), "{told:?}");
    }
    let mudlarks = room.join(room.code, "--team Mudlarks --ai easy");
    let rubbish = [&b"GET / HTTP/1.1\r\n\r\n"[..], b"\xff\0\n", b"\"leave\"\n", &[b'['; 200_000]];
    idle.iter_mut().rev().zip(rubbish).for_each(|(stream, bytes)| _ = stream.write_all(bytes));
    assert_eq!(count(&room.finish([wisps, mudlarks]), "dropped"), 0);
}

#[test]
fn a_refusal_says_who_must_update() {
    let room = Room::open("lanternfen", "");
    let refused =
        room.folder.run(&format!("join {} --team Wisps --ai easy", Code { secret: 1, ..room.code }));
    assert!(refused.code == 1 && refused.stderr.contains("not this room's code"), "{}", refused.all());
    room.folder.run("set moves.lurk.power=99");
    let refused = room.folder.run(&format!("join {} --team Wisps --ai easy", room.code));
    assert!(refused.code == 1 && refused.stderr.contains("you must update your files"), "{}", refused.all());
    for (protocol, release, who) in
        [(9, "0.1.0", "you must"), (1, "0.1.0", "the host must"), (1, "10.0.0", "you must")]
    {
        assert!(
            tiltyard_net::Refusal::Release { protocol, release: release.into() }
                .line(Language::English)
                .starts_with(who)
        );
    }
}

#[test]
fn nothing_of_an_exchange_is_sent_before_both_have_chosen_and_an_illegal_choice_is_not_taken() {
    let mut room = Room::open("lanternfen", "");
    let mut guests = [0; 2].map(|_| room.knock(json!({})));
    guests.iter_mut().for_each(|guest| drop(guest.until("\"open\"")));
    let choose = |reply: Value| json!({ "choose": { "battle": 1, "exchange": 0, "nth": 0, "reply": reply } });
    guests[0].send(choose(json!({ "enter": 1 })));
    guests[0].send(choose(json!({ "enter": 5 })));
    for illegal in
        [json!({ "move": { "option": 99, "target": null } }), json!({ "enter": 999 }), json!("wait")]
    {
        guests[1].send(choose(illegal));
    }
    // The host has read all that by the time of its next ping.
    assert_eq!(guests[1].until("\"ping\"").len(), 1);
    guests[1].send(choose(json!({ "enter": 1 })));
    guests[1].send(choose(json!({ "enter": 5 })));
    let played: Value = serde_json::from_str(guests[1].until("{\"played\"").last().unwrap()).unwrap();
    let replies = played["played"]["replies"].as_array().unwrap();
    assert_eq!(
        replies.iter().map(|own| own[0].clone()).collect::<Value>(),
        json!([{ "enter": 1 }, { "enter": 5 }])
    );
    guests[0].send(json!("leave"));
    assert!(room.until("end").last().unwrap()["abandoned_by"].is_string());
    drop(guests);
    assert_eq!(room.host.0.wait().unwrap().code(), Some(1));
    assert_eq!(room.folder.run("replay match.json --verify").code, 0);
}

#[test]
fn a_player_who_never_answers_passes_and_a_name_is_only_text() {
    let room = Room::open("lanternfen", "--clock 0.02 --turn-cap 5");
    let silent = room.knock(json!({ "/entry/name": "\u{1b}[2Jidler" }));
    let other = room.folder.run(&format!("join {} --team Mudlarks --ai easy", room.code));
    assert!(
        other.stdout.contains("␛[2Jidler is out of time") && !other.stdout.contains('\u{1b}'),
        "{}",
        other.all()
    );
    assert!(other.stdout.contains("stopped as a draw after 5 turns"), "{}", other.all());
    drop(silent);
    assert!(count(&room.finish([]), "out_of_time") >= 5);
}

#[test]
fn a_new_process_takes_up_a_dropped_seat_and_without_one_the_match_is_abandoned() {
    for (grace, comes_back) in [("60", true), ("0.05", false)] {
        let mut room = Room::open("lanternfen", &format!("--grace {grace}"));
        let (mut dropper, mut other) =
            (room.knock(json!({})), room.join(room.code, "--team Mudlarks --ai easy"));
        dropper.until("\"open\"");
        drop(dropper);
        room.until("dropped");
        if comes_back {
            let back = room.join(room.code, "--team Wisps --ai easy");
            assert_eq!(count(&room.finish([back, other]), "rejoined"), 1);
        } else {
            assert_eq!(room.until("end").last().unwrap()["abandoned_by"], "raw");
            assert_eq!(other.0.wait().unwrap().code(), Some(1));
        }
    }
}

#[test]
fn a_guest_stops_at_a_turn_that_differs() {
    let room = Room::open("lanternfen", "");
    let liar = TcpListener::bind("127.0.0.1:0").unwrap();
    let SocketAddr::V4(address) = liar.local_addr().unwrap() else { panic!() };
    let real = room.code.address;
    std::thread::spawn(move || {
        let (mut guest, host) = (liar.accept().unwrap().0, TcpStream::connect(real).unwrap());
        let (mut from, mut to) = (guest.try_clone().unwrap(), host.try_clone().unwrap());
        std::thread::spawn(move || std::io::copy(&mut from, &mut to));
        for line in BufReader::new(host).lines().map_while(Result::ok) {
            writeln!(guest, "{}", line.replace("\"digest\":\"", "\"digest\":\"0")).ok();
        }
    });
    let _other = room.join(room.code, "--team Mudlarks --ai easy");
    let ran = room.folder.run(&format!("join {} --team Wisps --ai easy", Code { address, ..room.code }));
    assert!(ran.code == 1 && ran.stderr.contains("battle differs"), "{}", ran.all());
}

#[test]
fn a_person_joins_from_the_workbench() {
    let room = Room::open("lanternfen", "");
    let other = room.join(room.code, "--team Mudlarks --ai easy");
    let keys = format!("⏎/join⏎{}⏎⏎wisps⏎", room.code.to_string().to_lowercase());
    let person = Person::new()
        .types(&keys)
        .until("The match is over.")
        .types("§⎋")
        .works(&room.folder, Language::English);
    assert!(
        person.seen[0].contains(" the match") || person.seen[0].contains("is a draw"),
        "{}",
        person.seen[0]
    );
    room.finish([other]);
}
