//! What one whole process costs.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

#[derive(Clone)]
pub struct Cost {
    pub ms: f64,
    /// Peak resident memory, where the system tells it.
    pub mb: Option<f64>,
}

pub fn measure(command: &mut Command) -> crate::Result<Cost> {
    let start = Instant::now();
    let spawned = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn();
    let mut child = spawned.map_err(|error| format!("cannot run {command:?}: {error}"))?;
    let mut complaint = String::new();
    child
        .stderr
        .take()
        .expect("it was piped")
        .read_to_string(&mut complaint)?;
    match wait(child)? {
        (true, mb) => Ok(Cost {
            ms: start.elapsed().as_secs_f64() * 1e3,
            mb,
        }),
        (false, _) => Err(format!("{command:?} failed: {complaint}").into()),
    }
}

/// Whether it succeeded, and its peak memory.
#[cfg(all(unix, target_pointer_width = "64"))]
fn wait(child: Child) -> io::Result<(bool, Option<f64>)> {
    /// `struct rusage` is two pairs of times and fourteen counts, of which the peak is the first.
    type Usage = [i64; 18];
    unsafe extern "C" {
        fn wait4(pid: i32, status: *mut i32, options: i32, usage: *mut Usage) -> i32;
    }
    let (mut status, mut usage) = (0, Usage::default());
    // SAFETY: both pointers are to live values of the size that the call fills.
    if unsafe { wait4(child.id() as i32, &mut status, 0, &mut usage) } < 0 {
        return Err(io::Error::last_os_error());
    }
    let unit = if cfg!(target_os = "macos") {
        1.0
    } else {
        1024.0
    };
    Ok((status == 0, Some(usage[4] as f64 * unit / 1e6)))
}

#[cfg(not(all(unix, target_pointer_width = "64")))]
fn wait(mut child: Child) -> io::Result<(bool, Option<f64>)> {
    Ok((child.wait()?.success(), None))
}
