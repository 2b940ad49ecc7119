#![no_main]

use sinkwatch_checks::link::TARGET;

libfuzzer_sys::fuzz_target!(init: TARGET.sow(), |input: &[u8]| TARGET.run(input));
