open Cil_types

let always = "terminates \\true; assigns \\nothing; exits \\false;"

(* Eva warns of a postcondition that is false, unless it is written [\false]. *)
let contract kf : Input_functions.role -> string = function
  | Any_value -> "terminates \\true; assigns \\result \\from \\nothing; exits \\false;"
  | Failure -> "requires \\false; " ^ always
  | Assumption ->
    let test = (List.hd (Kernel_function.get_formals kf)).vname in
    Printf.sprintf "%s behavior met: assumes %s != 0; behavior unmet: assumes %s == 0; ensures \\false;" always test
      test

let install () =
  let add kf role =
    let spec = Acsl_parse.contract kf (contract kf role) in
    Annotations.add_behaviors Clause.emitter kf spec.spec_behavior;
    if role = Assumption then Annotations.add_complete Clause.emitter kf [ "met"; "unmet" ];
    Option.iter (Annotations.add_terminates Clause.emitter kf) spec.spec_terminates
  in
  Globals.Functions.iter (fun kf -> Option.iter (add kf) (Input_functions.role kf))
