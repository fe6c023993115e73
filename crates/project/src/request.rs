//! The table of jobs, and the function that runs one.

use serde::{Deserialize, Serialize};
use tiltyard_report::writeup::Writeup;

use crate::shards::Sharding;
use crate::studies::{Study, WrittenUp};
use crate::{Error, Host, authoring, battle, calc, check, log, manual, shards, studies, test};

/// Runs one job. Given a [`Request`] it gives an [`Answer`]; given the job inside one, that job's own answer.
///
/// # Errors
///
/// If the job cannot be done, or the host cancels it. Findings, failed tests and failed gates are answers.
pub fn run<J: Job>(job: &J, host: &dyn Host) -> Result<J::Answer, Error> {
    run_with(job, host, |_| None)
}

/// The same, and able to merge shards of format 1, which hold the arguments of a command and no request.
///
/// # Errors
///
/// As for [`run`].
pub fn run_with<J: Job>(
    job: &J,
    host: &dyn Host,
    study_from_arguments: ArgumentReader,
) -> Result<J::Answer, Error> {
    let context = Context { host, sharding: None, study_from_arguments };
    context.check_cancelled()?;
    job.run(&context)
}

type ArgumentReader = fn(&[String]) -> Option<Request>;

/// Something that [`run`] can do.
pub trait Job {
    /// What it gives.
    type Answer;

    #[doc(hidden)]
    fn run(&self, context: &Context) -> Result<Self::Answer, Error>;
}

/// What a job has besides its request.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) host: &'a dyn Host,
    /// Set inside a shard or a merge.
    pub(crate) sharding: Option<&'a Sharding>,
    pub(crate) study_from_arguments: ArgumentReader,
}

impl Context<'_> {
    pub(crate) fn check_cancelled(&self) -> Result<(), Error> {
        if self.host.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
    }
}

macro_rules! requests {
    (studies { $($study:ident $study_name:literal $study_type:ty,)* } others { $($job:ident $name:literal $type:ty,)* }) => {
        requests!(@all $($study $study_name $study_type,)* $($job $name $type,)*);

        impl Request {
            /// What every study has, if this is one.
            pub fn study_mut(&mut self) -> Option<&mut Study> {
                match self {
                    $(Self::$study(job) => Some(&mut job.study),)*
                    _ => None,
                }
            }
        }

        impl Answer {
            /// A study's result as JSON, a document and a table.
            pub fn writeup(&self) -> Option<&Writeup> {
                match self {
                    $(Self::$study(answer) => answer.writeup(),)*
                    Self::Merge(merged) => merged.answer.writeup(),
                    _ => None,
                }
            }
        }
    };
    (@all $($job:ident $name:literal $type:ty,)*) => {
        /// Any job. As JSON, it is an object with one key: `{"simulate": {…}}`.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Request {
            $(#[serde(rename = $name)] $job($type),)*
        }

        /// What the [`Request`] of the same name gives.
        #[derive(Debug)]
        #[non_exhaustive]
        pub enum Answer {
            $($job(Box<<$type as Job>::Answer>),)*
        }

        impl Request {
            /// Its key in JSON.
            pub fn name(&self) -> &'static str {
                match self { $(Self::$job(_) => $name,)* }
            }
        }

        impl Job for Request {
            type Answer = Answer;

            fn run(&self, context: &Context) -> Result<Answer, Error> {
                match self { $(Self::$job(job) => Ok(Answer::$job(job.run(context)?.into())),)* }
            }
        }

        $(impl From<$type> for Request {
            fn from(job: $type) -> Self {
                Self::$job(job)
            }
        })*
    };
}

requests! {
    studies {
        Simulate "simulate" studies::Simulate,
        Report "report" studies::Report,
        Meta "meta" studies::Meta,
        Campaign "campaign" studies::Campaign,
        Matrix "matrix" studies::Matrix,
        Spar "spar" studies::Spar,
        Weigh "weigh" studies::Weigh,
        Sweep "sweep" studies::Sweep,
        Tune "tune" studies::Tune,
        Diff "diff" studies::Diff,
        Coverage "coverage" studies::Coverage,
        Exploit "exploit" studies::Exploit,
        Bout "bout" studies::Bout,
        Habits "habits" studies::Habits,
        Train "train" studies::Train,
    }
    others {
        Shard "shard" shards::Shard,
        Merge "merge" shards::Merge,
        Check "check" check::Check,
        Review "review" check::Review,
        Test "test" test::Test,
        Battle "battle" battle::Battle,
        Replay "replay" log::Replay,
        Verify "verify" log::Verify,
        Calc "calc" calc::Calc,
        Explain "explain" manual::Explain,
        Schemas "schemas" manual::Schemas,
        New "new" authoring::New,
        Add "add" authoring::Add,
        Set "set" authoring::Set,
        SetRules "set_rules" authoring::SetRules,
        Rename "rename" authoring::Rename,
        Remove "remove" authoring::Remove,
        Import "import" authoring::Import,
        Convert "convert" authoring::Convert,
        Export "export" authoring::Export,
        Show "show" authoring::Show,
        Presets "presets" authoring::Presets,
        Save "save" authoring::Changes,
    }
}
