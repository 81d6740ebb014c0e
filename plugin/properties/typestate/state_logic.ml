open Cil_types

type t = { machine : Machine.t; clock : varinfo; state : logic_info; tests : logic_info array }

let keyword = "\\in_state"
let own_label = FormalLabel "L"

let () =
  Properties_compat.register_logic_builtin
    {
      bl_name = keyword;
      bl_labels = [ own_label ];
      bl_params = [ "a"; "b" ];
      bl_type = None;
      bl_profile = [ ("object", Lvar "a"); ("state", Lvar "b") ];
    }

let pointer_type (machine : Machine.t) = Ctype (Compat.pointer_to machine.typ)
let apply state label pointer = Logic_const.term (Tapp (state, [ label ], [ pointer ])) Linteger

let create (machine : Machine.t) =
  let prefix = String.map (function ('a' .. 'z' | 'A' .. 'Z' | '0' .. '9') as c -> c | _ -> '_') machine.name in
  let clock = Code_edit.global ~ghost:true (prefix ^ "_states") (Properties_compat.integer_type ILongLong) in
  let define name l_type body =
    let pointer = Cil_const.make_logic_var_formal "object" (pointer_type machine) in
    let l_body = body (Logic_const.tvar pointer) in
    let info =
      {
        (Cil_const.make_logic_info (prefix ^ name)) with
        l_labels = [ own_label ];
        l_type;
        l_profile = [ pointer ];
        l_body;
      }
    in
    Code_edit.define_logic info machine.loc;
    info
  in
  let state =
    define "_state" (Some Linteger) (fun _ -> LBreads [ Logic_const.new_identified_term (Terms.of_variable clock) ])
  in
  (* The first and the last state take the integers that no state has. *)
  let test i name =
    let last = Array.length machine.states - 1 in
    let holds pointer =
      if last = 0 then Logic_const.ptrue
      else
        Logic_const.prel
          ( (if i = 0 then Rle else if i = last then Rge else Req),
            apply state own_label pointer,
            Logic_const.tinteger i )
    in
    define ("_is_" ^ name) None (fun pointer -> LBpred (holds pointer))
  in
  { machine; clock; state; tests = Array.mapi test machine.states }

let clock logic = logic.clock

let is_in logic ?(label = Logic_const.here_label) states pointer =
  Logic_const.pors (List.map (fun i -> Logic_const.papp (logic.tests.(i), [ label ], [ pointer ])) states)

let unchanged logic ~since pointer =
  Logic_const.prel (Req, apply logic.state Logic_const.here_label pointer, apply logic.state since pointer)

let for_all_objects logic claim =
  let v = Cil_const.make_logic_var_quant "object" (pointer_type logic.machine) in
  Terms.forall [ v ] (claim (Logic_const.tvar v))

(* The remainder keeps the sum from overflowing; no run is long enough to wrap. *)
let tick logic loc =
  let operation op a b = Cil.new_exp ~loc (BinOp (op, a, Cil.kinteger64 ~loc ~kind:ILongLong b, logic.clock.vtype)) in
  let next = operation PlusA (operation Mod (Cil.evar logic.clock) (Z.shift_left Z.one 62)) Z.one in
  Code_edit.statement ~ghost:true (Instr (Set (Cil.var logic.clock, next, loc)))

(* The machine and the state that [\in_state(pointer, "State")] or [\in_state(pointer, "machine.State")] means. *)
let meaning machines p pointer name =
  let fault reason =
    Refusal.refuse "%s:%d: %s: %s" (Compat.file_of_loc p.pred_loc) (Compat.line_of_loc p.pred_loc) (Show.predicate p)
      reason
  in
  let name =
    match (Formula.bare name).term_node with
    | TConst (LStr name) -> name
    | _ -> fault "the state's name goes in double quotes"
  in
  let of_machine (machine : Machine.t) =
    let fits = match pointer.term_type with Ctype typ -> Machine.points_to_object machine typ | _ -> false in
    let named (_, state) = fits && (name = state || name = machine.name ^ "." ^ state) in
    List.map
      (fun (i, _) -> (machine, i))
      (List.filter named (List.mapi (fun i state -> (i, state)) (Array.to_list machine.states)))
  in
  match List.concat_map of_machine machines with
  | [ found ] -> found
  | [] -> fault "no typestate has this state for a pointer of this type"
  | _ -> fault "several typestates have this state: write \"typestate.State\""

let visit_uses replace =
  let visitor =
    object
      inherit Visitor.frama_c_inplace

      method! vpredicate p =
        match p.pred_content with
        | Papp (info, [ label ], [ pointer; name ]) when info.l_var_info.lv_name = keyword -> (
            match replace p label pointer name with
            | Some other -> Cil.ChangeTo { p with pred_content = other.pred_content }
            | None -> Cil.SkipChildren)
        | _ -> Cil.DoChildren
    end
  in
  Visitor.visitFramacFileSameGlobals visitor (Ast.get ())

let is_mentioned machines machine =
  let found = ref false in
  visit_uses (fun p _ pointer name ->
      if fst (meaning machines p pointer name) == machine then found := true;
      None);
  !found

let translate logics =
  visit_uses (fun p label pointer name ->
      let machine, state = meaning (List.map (fun logic -> logic.machine) logics) p pointer name in
      Some (is_in (List.find (fun logic -> logic.machine == machine) logics) ~label [ state ] pointer))

let is_promised_by logic kf =
  let postconditions = List.concat_map (fun b -> List.map snd b.b_post_cond) (Compat.written_spec kf).spec_behavior in
  let as_lemma clause = Dlemma ("", [], [], clause.ip_content, [], Compat.unknown_loc) in
  List.memq logic.state (Uses.of_annotations (List.map as_lemma postconditions)).logic
