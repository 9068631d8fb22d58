//! Writes the engine, and the script that loads it, from the compiler's WebAssembly.
//!
//! This is all that `site/build` needs of `wasm-bindgen-cli`, so nobody has to install that.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [compiled, folder] = &arguments[..] else { return Err("usage: COMPILED.wasm FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(compiled).out_name("engine").web(true)?;
    Ok(bindgen.typescript(false).omit_default_module_path(false).generate(folder)?)
}
