POKEROUND_1 { global: pokeround_*; local: *; };
