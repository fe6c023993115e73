//! Reads a language's files, when it is first used.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::OnceLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;

use crate::Language;

macro_rules! files {
    ($code:literal $($more:literal)?) => {
        files!(@ $code "common" "battle" "entry" "dialect" "room" "bench" $($more)?)
    };
    (@ $code:literal $($name:literal)*) => {
        concat!($(include_str!(concat!("../messages/", $code, "/", $name, ".ftl"))),*)
    };
}

const FILES: [&str; Language::ALL.len()] = [files!("en"), files!("vi" "terms")];

pub struct Messages {
    bundle: FluentBundle<FluentResource>,
    /// Those without arguments, by id.
    texts: HashMap<String, String>,
}

impl Language {
    pub(crate) fn messages(self) -> &'static Messages {
        static READ: [OnceLock<Messages>; Language::ALL.len()] = [const { OnceLock::new() }; _];
        READ[self as usize].get_or_init(|| Messages::read(self))
    }
}

impl Messages {
    /// A test finds any fault in the files.
    fn read(language: Language) -> Self {
        let resource =
            FluentResource::try_new(FILES[language as usize].into()).unwrap_or_else(|(rest, _)| rest);
        let id_of = |entry: &Entry<&str>| {
            if let Entry::Message(own) = entry { Some(own.id.name.to_string()) } else { None }
        };
        let ids: Vec<_> = resource.entries().filter_map(id_of).collect();
        let mut bundle = FluentBundle::new_concurrent(Vec::from_iter(language.code().parse()));
        // Terminals show the marks that isolate an argument.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(resource);
        let texts = ids.into_iter().filter_map(|id| {
            let mut missing = Vec::new();
            let text =
                bundle.format_pattern(bundle.get_message(&id)?.value()?, None, &mut missing).into_owned();
            missing.is_empty().then_some((id, text))
        });
        Self { texts: texts.collect(), bundle }
    }

    pub fn text(&self, id: &str) -> Option<&str> {
        self.texts.get(id).map(String::as_str)
    }

    pub fn format(&self, id: &str, arguments: &[(&str, &dyn Display)]) -> Option<String> {
        // A value is text, which is shown as it is. Only 1 is a number, for a message to choose its singular by.
        let value = |text: String| if text == "1" { FluentValue::from(1) } else { text.into() };
        let arguments: FluentArgs =
            arguments.iter().map(|&(name, own)| (name, value(own.to_string()))).collect();
        let (pattern, mut faults) = (self.bundle.get_message(id)?.value()?, Vec::new());
        let text = self.bundle.format_pattern(pattern, Some(&arguments), &mut faults);
        debug_assert!(faults.is_empty(), "{id}: {faults:?}");
        Some(text.into_owned())
    }
}
