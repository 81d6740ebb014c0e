open Cil_types
open Logic_const

(* For all values of the variables that meet the conditions. *)
type family = { variables : logic_var list; conditions : predicate list; pointer : term }

let is_set t = is_set_type t.term_type
let unreadable t = Refusal.refuse "the model of the heap cannot follow the set %s" (Show.term t)

(* Each range becomes a variable. *)
let spelled_out set =
  let variables = ref [] and conditions = ref [] in
  let one t =
    match t.term_node with
    | Trange (low, high) ->
      let v = Cil_const.make_logic_var_quant "k" Linteger in
      let above low = prel (Rle, low, tvar v) and below high = prel (Rle, tvar v, high) in
      variables := v :: !variables;
      conditions := List.filter_map Fun.id [ Option.map above low; Option.map below high ] @ !conditions;
      tvar v
    | Tunion _ | Tinter _ | Tcomprehension _ | Tempty_set | Tapp _ | Tlet _ | TLval (TVar _, TNoOffset) ->
      unreadable set
    | _ -> { t with term_type = type_of_element t.term_type }
  in
  let visitor =
    object
      inherit Cil.nopCilVisitor
      method! vterm t = if is_set t then Cil.DoChildrenPost one else Cil.SkipChildren
    end
  in
  let pointer = Cil.visitCilTerm visitor set in
  { variables = !variables; conditions = !conditions; pointer }

let rec indexes = function
  | TNoOffset -> []
  | TField (_, rest) | TModel (_, rest) -> indexes rest
  | TIndex (index, rest) -> index :: indexes rest

(* A shift stays in its block, so only whether its range is empty matters. *)
let rec shifted set pointer shifts =
  let is_plain t = match t.term_node with Trange _ -> true | _ -> not (is_set t) in
  let not_empty t =
    match t.term_node with Trange (Some low, Some high) -> Some (prel (Rle, low, high)) | _ -> None
  in
  if List.for_all is_plain shifts then
    List.map (fun f -> { f with conditions = List.filter_map not_empty shifts @ f.conditions }) (families pointer)
  else [ spelled_out set ]

and families t =
  match (t.term_node, Compat.cast_operand t) with
  | (TAddrOf (TVar { lv_origin = Some _; _ }, _) | TStartOf (TVar { lv_origin = Some _; _ }, _) | Tempty_set), _ -> []
  | (TAddrOf (TMem pointer, offset) | TStartOf (TMem pointer, offset)), _ -> shifted t pointer (indexes offset)
  | TBinOp ((PlusPI | MinusPI), pointer, shift), _ -> shifted t pointer [ shift ]
  | Tunion parts, _ -> List.concat_map families parts
  | Tcomprehension (member, variables, condition), _ ->
    let within f =
      { f with variables = variables @ f.variables; conditions = Option.to_list condition @ f.conditions }
    in
    List.map within (families member)
  | _, Some inner when Option.is_some (Option.bind (Void_flow.c_type inner.term_type) Layout.target) -> families inner
  | _ -> [ (if is_set t then spelled_out t else { variables = []; conditions = []; pointer = t }) ]

let every set claim =
  let of_family f = pforall (f.variables, pimplies (pands f.conditions, claim (Blocks.base f.pointer))) in
  pands (List.map of_family (families set))

let has_base ~place sets base =
  let of_family f =
    place (pexists (f.variables, pands (f.conditions @ [ prel (Req, Blocks.base f.pointer, base) ])))
  in
  pors (List.map of_family (List.concat_map families sets))
