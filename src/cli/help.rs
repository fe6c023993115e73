//! `--help`, with the commands by task, and an example for each.

use std::fmt::Write;

use anstyle::Style;
use clap::Command;

/// Each command by its example, in which it is the last line.
const TASKS: [(&str, &[&str]); 8] = [
    (
        "Make a game",
        &[
            "new my-game --yes",
            "edit --setup my-game",
            "add move sip --preset drain --setup my-game",
            "set moves.sip.power=50 --setup my-game",
            "rename move sip gulp --setup my-game",
            "remove move gulp --uses --setup my-game",
            "show moves --setup my-game",
            "export moves --out moves.csv --setup my-game",
            "import moves.csv --setup my-game",
            "convert setups/tidewrack native",
        ],
    ),
    ("Check it", &["check setups", "test setups/clockspire --filter Mechanics", "explain trigger-loop"]),
    (
        "Look at one battle",
        &[
            "play setups/lanternfen",
            "battle setups/clockspire --teams Wardens,Saboteurs --log fight.json",
            "replay fight.json --verify",
            "calc setups/lanternfen --user duskbat --target lampmoth",
        ],
    ),
    (
        "Play over a network",
        &[
            "host setups/lanternfen --best-of 3 --log match.json",
            "join R2M02-5D0Y4-7XWQ9-K3FTB setups/lanternfen --team Wisps",
        ],
    ),
    (
        "Measure its balance",
        &[
            "simulate setups/lanternfen --teams Wisps,Mudlarks",
            "report setups/lanternfen --out report.html",
            "meta setups/lanternfen",
            "campaign setups/saltmarrow --ai normal",
            "matrix setups/clockspire",
            "spar gull setups/tidewrack",
            "weigh setups/lanternfen --teams Wisps,Mudlarks",
            "exploit setups/lanternfen",
            "coverage setups/lanternfen",
            "bout setups/lanternfen --ai expert,hard",
            "habits setups/lanternfen",
            "train setups/lanternfen --effort 0.5 --out lanternfen.player",
        ],
    ),
    (
        "Try changes",
        &[
            "sweep setups/lanternfen --vary moves.lurk.power=20..40:10",
            "tune setups/lanternfen --teams Wisps,Mudlarks --vary moves.lurk.power=10..90",
            "diff setups/lanternfen --set moves.lurk.power=29",
        ],
    ),
    (
        "Use many machines",
        &["matrix setups/clockspire --count 20 --shard 1/2 --out 1.json\n\
matrix setups/clockspire --count 20 --shard 2/2 --out 2.json\n\
merge 1.json 2.json"],
    ),
    ("Set up your tools", &["lsp", "schema --out schemas", "completions bash"]),
];

pub fn grouped(mut command: Command) -> Command {
    let (heading, bold, mut list) = (Style::new().bold().underline(), Style::new().bold(), String::new());
    for (task, examples) in TASKS {
        _ = writeln!(list, "{heading}{task}:{heading:#}");
        for example in examples {
            let name = example.lines().last().and_then(|line| line.split(' ').next()).unwrap_or_default();
            let about = command.find_subcommand(name).and_then(Command::get_about).cloned();
            _ = writeln!(list, "  {bold}{name:<12}{bold:#} {}", about.unwrap_or_default());
            let lines: String = example.lines().map(|line| format!("\n  tiltyard {line}")).collect();
            command = command.mut_subcommand(name, |subcommand| {
                subcommand.after_help(format!("{heading}Example:{heading:#}{lines}"))
            });
        }
        list.push('\n');
    }
    command.help_template(format!(
        "{{about-with-newline}}\n{{usage-heading}} {{usage}}\n\n{list}\
         `tiltyard COMMAND --help` has its options and an example.\n\n\
         {heading}Options:{heading:#}\n{{options}}{{after-help}}"
    ))
}
