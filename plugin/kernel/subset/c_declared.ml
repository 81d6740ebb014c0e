open Cabs

type trait = Qualified | Bit_field | Variable_length
type t = (trait * string, unit) Hashtbl.t

let create () = Hashtbl.create 64
let note declared trait name = Hashtbl.replace declared (trait, name) ()
let forget_locals = Hashtbl.filter_map_inplace (fun (trait, _) () -> if trait = Variable_length then None else Some ())

let has declared trait e =
  match (C_syntax.bare e).expr_node with
  | VARIABLE name | MEMBEROF (_, name) | MEMBEROFPTR (_, name) -> Hashtbl.mem declared (trait, name)
  | _ -> false

let note_name declared ~is_variable_length specifier (name, declarator, _, _) =
  let qualifies = function
    | SpecCV _ | SpecType (TtypeofE _ | TtypeofT _) -> true
    | SpecType (Tnamed other) -> Hashtbl.mem declared (Qualified, other)
    | _ -> false
  in
  let is_qualified = List.exists qualifies specifier || fst (C_syntax.spine declarator) != [] in
  if is_qualified && not (C_syntax.declares_function declarator) then note declared Qualified name;
  if is_variable_length then note declared Variable_length name

let note_members declared =
  let note_one ((name, _, _, _), width) = if Option.is_some width then note declared Bit_field name in
  List.iter (function FIELD (_, members) -> List.iter note_one members | _ -> ())

(* Frama-C makes such an array a pointer, and knows its size only by its name. *)
let rec is_whole_array declared e =
  has declared Variable_length e
  || ((not (C_syntax.is_access e)) && List.exists (is_whole_array declared) (C_syntax.operands e))

(* GCC gives such a value the least type that holds the bit-field. *)
let rec has_its_width declared ~is_whole e =
  match (C_discards.value e).expr_node with
  | (BINARY (_, target, _) | UNARY (_, target)) when C_syntax.is_write (C_discards.value e) ->
    has_its_width declared ~is_whole:false target
  | _ -> (not (is_whole && C_discards.value e == C_syntax.bare e)) && has declared Bit_field (C_discards.value e)

let in_expression declared ~is_used e =
  let is_bit_field = has declared Bit_field in
  match e.expr_node with
  | UNARY (ADDROF, a) when has declared Variable_length a -> Some "the address of a variable-length array"
  | EXPR_SIZEOF a when is_whole_array declared a && not (has declared Variable_length a) ->
    Some "the size of an expression of a variable-length array"
  | EXPR_SIZEOF a when has_its_width declared ~is_whole:true a -> Some "the size of the value of a bit-field"
  (* The target is read again for the value, when the store may have moved it. [C_rewrite] holds some addresses. *)
  | BINARY (op, target, _) when op <> ASSIGN && C_syntax.has_effect target -> None
  | UNARY (_, target) when C_syntax.has_effect target -> None
  | (BINARY (_, target, _) | UNARY ((PREINCR | PREDECR), target))
    when is_used && C_syntax.is_write e && is_bit_field target
         && List.exists (C_syntax.exists is_bit_field) (C_syntax.address_operands target) ->
    Some "the value of a store to a bit-field that a bit-field selects"
  | _ -> None

let in_specifier declared ~is_lasting =
  List.find_map @@ function
  | SpecType (TtypeofE e) when is_whole_array declared e -> Some "the type of a variable-length array"
  | SpecType (TtypeofE e) when has_its_width declared ~is_whole:true e -> Some "the type of the value of a bit-field"
  | SpecType (TtypeofE e) when is_lasting && C_syntax.exists (has declared Qualified) e ->
    Some "the type of an object that may be const or volatile"
  | _ -> None
