let of_exp (e : Cil_types.exp) = match e.enode with Const (CStr text) -> Some text | _ -> None
let of_initializer _ = None
let spell_out _ = ()
let with_true_bytes translate = translate ()
