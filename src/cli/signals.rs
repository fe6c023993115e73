//! Ctrl-C and its like end the process at once, since it has nothing to tidy up, except while files are being replaced.
//! Then they cancel the write, and end the process when that is done or undone.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::signal;
use signal_hook::{flag, low_level};

#[cfg(unix)]
const ENDING: [c_int; 4] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP, signal::SIGQUIT];
#[cfg(windows)]
const ENDING: [c_int; 2] = [signal::SIGINT, signal::SIGTERM];

static IS_HANDLED: AtomicBool = AtomicBool::new(false);
static MAY_END: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The signal that came during a write, or 0.
static RECEIVED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Makes passing a limit on file size fail the write, as a full disk does, and not end the process.
pub fn outlive_size_limits() {
    #[cfg(unix)]
    flag::register(signal::SIGXFSZ, Arc::default()).ok();
}

/// Until [`release`].
pub fn hold() -> io::Result<()> {
    MAY_END.store(false, SeqCst);
    if !IS_HANDLED.swap(true, SeqCst) {
        let ignored = ignored();
        for signal in ENDING.into_iter().filter(|signal| ignored & (1 << (signal - 1)) == 0) {
            flag::register_usize(signal, Arc::clone(&RECEIVED), signal as usize)?;
            flag::register_conditional_default(signal, Arc::clone(&MAY_END))?;
        }
    }
    Ok(())
}

/// A bit for each signal that the process was started to ignore, as by `nohup`. Only Linux tells safe code.
fn ignored() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0)
}

pub fn has_come() -> bool {
    RECEIVED.load(SeqCst) != 0
}

/// If a signal has come, the process ends by it, which tells a shell to stop its script too.
pub fn release(last_words: impl FnOnce()) {
    MAY_END.store(true, SeqCst);
    if has_come() {
        last_words();
        low_level::emulate_default_handler(RECEIVED.load(SeqCst) as c_int).ok();
    }
}
