open Cil_types

(* They conclude from [strlen(s) < n], which also holds of an array with no terminator, whose [strlen] is negative. With
   [n = 0] they contradict the other axioms. *)
let false_axioms =
  [ "memcmp_strlen_left"; "memcmp_strlen_right"; "memcmp_strlen_shift_left"; "memcmp_strlen_shift_right" ]

let drop_false () =
  let holds = function Dlemma (name, _, _, _, _, _) -> not (List.mem name false_axioms) | _ -> true in
  let repaired = function
    | GAnnot (Daxiomatic (name, inner, attributes, place), loc)
      when Place.in_libc loc && not (List.for_all holds inner) ->
      GAnnot (Daxiomatic (name, List.filter holds inner, attributes, place), loc)
    | global -> global
  in
  let file = Ast.get () in
  file.globals <- List.rev (List.rev_map repaired file.globals)
