//! Ctrl-C stops the program at once, unless files are being put in place: then it waits the moment that they need.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::{consts, flag};

#[derive(Default)]
struct Watch {
    writers: Mutex<usize>,
    idle: Arc<AtomicBool>,
    /// The signal that has come, or 0.
    signal: Arc<AtomicUsize>,
}

static WATCH: LazyLock<Watch> = LazyLock::new(|| {
    let watch = Watch::default();
    // A cap on the size of files then fails the write, as a full disk does, and does not end the program halfway.
    #[cfg(unix)]
    flag::register(consts::SIGXFSZ, Arc::default()).expect("this signal can be caught");
    for signal in [consts::SIGINT, consts::SIGTERM] {
        flag::register_usize(signal, watch.signal.clone(), signal as usize)
            .and_then(|_| flag::register_conditional_default(signal, watch.idle.clone()))
            .expect("these signals can be caught");
    }
    watch
});

/// Runs `work` to its end even if the user interrupts. `work` must not wait on other threads.
pub fn undisturbed<T>(work: impl FnOnce() -> T) -> T {
    if !count_writers(1) {
        // Interrupted: start nothing new. The last writer to finish ends the program.
        count_writers(-1);
        loop {
            std::thread::park();
        }
    }
    let done = work();
    count_writers(-1);
    done
}

/// Says whether the program may go on.
fn count_writers(change: isize) -> bool {
    let mut writers = WATCH.writers.lock().unwrap_or_else(PoisonError::into_inner);
    *writers = writers.saturating_add_signed(change);
    WATCH.idle.store(*writers == 0, SeqCst);
    let signal = WATCH.signal.load(SeqCst);
    if signal != 0 && *writers == 0 {
        std::process::exit(128 + signal as i32);
    }
    signal == 0
}
