let check = "(check-sat)"

let facts text bits =
  let modulus = Z.shift_left Z.one bits in
  let mask = Z.to_string (Z.pred modulus) in
  let fact term =
    Printf.sprintf "(assert (forall ((x Int)) (! (= %s (mod x %s)) :pattern (%s))))\n" term (Z.to_string modulus) term
  in
  let if_named part term = if Basics.contains ~part text then fact term else "" in
  if_named (Printf.sprintf "(land %s " mask) (Printf.sprintf "(land %s x)" mask)
  ^ if_named (Printf.sprintf " %s)" mask) (Printf.sprintf "(land x %s)" mask)

let add_facts text =
  if not (Basics.contains ~part:"(declare-fun land (Int Int) Int)" text) then text
  else
    match Str.search_backward (Str.regexp_string check) text (String.length text) with
    | at ->
      Str.string_before text at
      ^ String.concat "" (List.init 64 (fun bits -> facts text (bits + 1)))
      ^ Str.string_after text at
    | exception Not_found -> text
