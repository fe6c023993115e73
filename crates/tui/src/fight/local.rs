//! A battle on this machine, against an AI or a second person.

use std::path::Path;

use tiltyard_battle::TeamId;
use tiltyard_compile::catalog::Catalog;
use tiltyard_player::{Level, Policies};
use tiltyard_project::Error;
use tiltyard_project::log::LogFile;
use tiltyard_project::players::players;
use tiltyard_study::Matchup;
use tiltyard_study::stepping::Stepper;
use tiltyard_words::{Language, say};

use super::Lobby;
use super::menu::{Menu, Scene};
use crate::ui::{Press, Step, Ui, Wait, bold};

fn save(battle: &Stepper, people: [bool; 2], path: &Path, folder: &Path) -> Result<(), Error> {
    let names = TeamId::BOTH
        .map(|team| if people[team as usize] { "person".into() } else { battle.matchup().player_name(team) });
    let (file, mut transcripts) = (LogFile::new(path, folder)?, battle.transcript().into_iter());
    transcripts.try_for_each(|transcript| {
        file.save(battle.matchup(), battle.index(), transcript, names.clone(), &())
    })
}

/// A log is always in English, so the battle is told again for it.
fn save_as_log(ui: &mut Ui, battle: &mut Stepper, lobby: &Lobby, path: &Path) -> Step<()> {
    let saved = battle
        .retell(Language::English)
        .map_err(Error::from)
        .and_then(|()| save(battle, lobby.people, path, lobby.folder));
    let language = ui.language;
    if ui.or_tell(saved.and(battle.retell(language).map_err(Error::from)))?.is_some() {
        ui.notice = say!(language, "bench-saved-to", path = path.display());
    }
    Ok(())
}

pub fn fight(ui: &mut Ui, lobby: &Lobby) -> Step<()> {
    let Some(mut drawn) = ui.or_tell(Matchup::new(lobby.version, &lobby.spec))? else { return Ok(()) };
    let (people, for_advice) = (lobby.people, drawn.clone());
    // No player is trained for a seat that a person has.
    drawn
        .ai
        .iter_mut()
        .zip(people)
        .filter(|(_, is_person)| *is_person)
        .for_each(|(ai, _)| *ai = Level::Easy.into());
    let Some(opponents) = ui.wait(|host| players(&drawn, host))? else { return Ok(()) };
    let fielded = TeamId::BOTH.map(|team| drawn.team(team, 0));
    let mut battle = Stepper::new(drawn.fielding(&fielded), Policies::new(opponents), people).recorded();
    let Some(()) = ui.or_tell(battle.begin(0))? else { return Ok(()) };
    let left = play(ui, &mut battle, lobby, &for_advice);
    lobby.log.iter().try_for_each(|path| save_as_log(ui, &mut battle, lobby, path))?;
    left
}

fn play(ui: &mut Ui, battle: &mut Stepper, lobby: &Lobby, asked_for: &Matchup) -> Step<()> {
    let (catalog, names) =
        (Catalog::new(&lobby.version.input), battle.matchup().teams.each_ref().map(|team| team.name()));
    let (mut menu, mut marks, mut adviser, mut told_in) =
        (Menu::default(), Vec::new(), None, Language::English);
    loop {
        let language = ui.language;
        if std::mem::replace(&mut told_in, language) != language
            && ui.or_tell(battle.retell(language))?.is_none()
        {
            return Ok(());
        }
        let words = match (battle.winner(), lobby.people) {
            (Some(TeamId::A), [true, false]) => language.text("bench-you-win").into(),
            (Some(_), [true, false]) => language.text("bench-you-lose").into(),
            (Some(team), _) => say!(language, "bench-wins", team = names[team as usize]),
            (None, _) => language.text("bench-a-draw").to_string(),
        };
        let advice = battle.asked().map(|_| ("?", language.text("bench-advice")));
        let keys = advice
            .into_iter()
            .chain([
                ("u", language.text("bench-undo")),
                ("n", language.text("bench-rematch")),
                ("^S", language.text("bench-save")),
            ])
            .collect();
        let title = say!(language, "bench-turn", turn = battle.state().turn);
        let scene = Scene {
            battle,
            catalog: &catalog,
            names: &names,
            is_asked: true,
            title,
            words: vec![bold(words)],
            keys,
        };
        let played = match menu.show(ui, &scene, Wait::Always)? {
            Ok(reply) => {
                marks.push(battle.mark());
                battle.reply(reply)
            }
            Err(Press::Letter('u')) => {
                menu = Menu::default();
                marks.pop().map_or(Ok(()), |mark| battle.return_to(&mark))
            }
            Err(Press::Letter('n')) => {
                (menu, marks) = (Menu::default(), Vec::new());
                battle.begin(battle.index() + 1)
            }
            Err(Press::Letter('?')) if battle.asked().is_some() => {
                if adviser.is_none() {
                    let mut experts = asked_for.clone();
                    experts.ai.iter_mut().zip(lobby.people).for_each(|(ai, is_person)| {
                        *ai = if is_person { Level::Expert.into() } else { ai.clone() }
                    });
                    adviser = ui.wait(|host| players(&experts, host))?.map(Policies::new);
                }
                let (language, reply) =
                    (ui.language, adviser.as_mut().and_then(|adviser| battle.advice(adviser)));
                if let Some(choice) = reply.and_then(|reply| menu.point_at(battle, language, reply)) {
                    ui.notice = say!(language, "bench-the-expert-would-choose", choice);
                }
                Ok(())
            }
            Err(Press::Save) => {
                let path = ui
                    .ask("battle.json", &|language| language.text("bench-save-the-battle-to-which").into())?;
                Ok(path.iter().try_for_each(|path| save_as_log(ui, battle, lobby, path.as_ref()))?)
            }
            Err(Press::Back) => {
                let question =
                    |language: Language| (language.text("bench-leave-the-battle").into(), Vec::new());
                if marks.is_empty() || battle.outcome().is_some() || ui.confirm(&question)? {
                    return Ok(());
                }
                Ok(())
            }
            Err(_) => Ok(()),
        };
        if ui.or_tell(played)?.is_none() {
            return Ok(());
        }
    }
}
