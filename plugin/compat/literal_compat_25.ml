let spell_out _ = ()
let with_true_bytes translate = translate ()
