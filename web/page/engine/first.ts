// As little of the library as puts a cliff on show, so that a first visit need not wait for the rest.

import load, { Desk } from "../../target/bindings/cragsmith_first";
import { firstCallsOn, serve } from "./calls";

serve(load({ module_or_path: new URL("first.wasm", location.href) }).then(() => firstCallsOn(Desk.empty())));
