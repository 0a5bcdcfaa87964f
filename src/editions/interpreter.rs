//! Outside a browser, the modules are embedded and `wasmi` runs them.

use std::error::Error;
use std::io::Read;
use std::sync::OnceLock;

use flate2::read::GzDecoder;
use wasmi::{Engine, Linker, Module, Store};

use super::EDITION;

const FROZEN: usize = EDITION as usize - 1;
static PACKED: [&[u8]; FROZEN] = [include_bytes!("../../editions/1.wasm.gz")];
static MODULES: [OnceLock<Module>; FROZEN] = [const { OnceLock::new() }; FROZEN];

pub fn run(edition: u8, request: &[u8]) -> Result<Vec<u8>, String> {
    let at = usize::from(edition) - 1;
    let module =
        MODULES[at].get_or_init(|| unpack(PACKED[at]).expect("an embedded module is sound"));
    exchange(module, request).map_err(|error| error.to_string())
}

fn unpack(packed: &[u8]) -> Result<Module, Box<dyn Error>> {
    let mut bytes = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut bytes)?;
    Ok(Module::new(&Engine::default(), bytes)?)
}

/// Each request gets a fresh instance, so threads share nothing but the module.
fn exchange(module: &Module, request: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let store = &mut Store::new(module.engine(), ());
    let mut linker = Linker::new(module.engine());
    // Its zip writer names some of a browser's functions, and nothing calls them.
    for import in module.imports() {
        let signature = import.ty().func().ok_or("an import is no function")?;
        linker.func_new(
            import.module(),
            import.name(),
            signature.clone(),
            |_, _, _| Err(wasmi::Error::new("an import was called")),
        )?;
    }
    let instance = linker.instantiate_and_start(&mut *store, module)?;
    let memory = instance.get_memory(&*store, "memory").ok_or("no memory")?;
    let room = instance.get_typed_func::<u32, u32>(&*store, "room")?;
    let reply = instance.get_typed_func::<(), u32>(&*store, "reply")?;

    let at = room.call(&mut *store, request.len().try_into()?)? as usize;
    memory.write(&mut *store, at, request)?;
    let at = reply.call(&mut *store, ())? as usize;
    let (length, rest) = memory.data(&*store)[at..]
        .split_first_chunk()
        .ok_or("no reply")?;
    Ok(rest[..u32::from_le_bytes(*length) as usize].to_vec())
}
