open Why3.Term

type t = { name : string; rules : Rules.t list }
type direction = Down | Up

(* What a step makes of the variables that it changes. *)
type step = term Mvs.t

let same_step = Mvs.equal t_equal

(* The step by which the application becomes its recursive call, where its arguments are simple enough. *)
let step_of integers (definition : Goal_shape.definition) args call : step =
  let actual = t_subst (Mvs.of_list (List.combine definition.parameters args)) in
  let free = List.fold_left t_freevars Mvs.empty args in
  let change step (arg, next) =
    match (arg.t_node, List.rev (Goal_shape.integer_variables [ arg ])) with
    | _ when t_equal arg next || not (Mvs.set_submap (t_vars next) free) -> step
    | Tvar v, _ -> Mvs.add v next step
    | _, candidates when Goal_shape.is_integer arg -> (
        let solve v =
          Option.map (fun value -> (v, value)) (Linear.solve v (Linear.of_term arg) (Linear.of_term next))
        in
        let stays v = List.exists (fun other -> t_equal other (t_var v)) args in
        match List.find_map solve (List.filter (fun v -> not (stays v)) candidates @ candidates) with
        | Some (v, value) -> Mvs.add v (Linear.to_term integers value) step
        | None -> step)
    | _ -> step
  in
  List.fold_left change Mvs.empty (List.combine args (List.map actual call))

let direction variable next =
  match Linear.constant (Linear.subtract (Linear.of_term next) (Linear.of_term (t_var variable))) with
  | Some change -> Some (if Z.sign change < 0 then Down else Up)
  | None -> None

(* The distance from a point that lies beyond all the other integers: past it, a range is empty. *)
let measure integers sequent ~changing variable direction =
  let negated t = Integers.multiply integers (Integers.of_int (-1)) t in
  let size t = t_if (Integers.le integers (Integers.of_int 0) t) t (negated t) in
  let formulas = Goal_shape.formulas sequent in
  let others = List.filter (fun v -> not (List.exists (vs_equal v) changing)) (Goal_shape.integer_variables formulas) in
  let literals = List.filter_map Integers.literal (List.concat_map Goal_shape.subterms formulas) in
  let margin = Integers.constant (Z.succ (List.fold_left (fun most n -> Z.max most (Z.abs n)) Z.one literals)) in
  let reach = List.fold_left (fun sum v -> Integers.add integers sum (size (t_var v))) margin others in
  Integers.add integers reach (if direction = Down then t_var variable else negated (t_var variable))

let induction sequent ~name ~measure (steps : step list) =
  let variables = Mvs.keys (List.fold_left (Mvs.union (fun _ a _ -> Some a)) Mvs.empty steps) in
  let values step = List.map (fun v -> Mvs.find_def (t_var v) v step) variables in
  let earlier = List.concat_map Goal_shape.subterms (Goal_shape.formulas sequent) in
  let is_hypothesis bound body =
    let is_copy a b = a.vs_name.id_string = b.vs_name.id_string && Why3.Ty.ty_equal a.vs_ty b.vs_ty in
    List.equal is_copy bound variables
    && not (List.exists (t_equal (t_forall_close bound [] body)) earlier)
  in
  let at_steps bound body = if is_hypothesis bound body then List.map values steps else [] in
  { name; rules = [ Induct { variables; measure = measure variables }; Instantiate at_steps ] }

let for_goal ~blind (sequent : Sequent.t) =
  let integers = Integers.of_task sequent.context and closed = Goal_shape.closed_terms sequent in
  let all = Goal_shape.integer_variables (Goal_shape.formulas sequent) in
  let rank v = List.length (List.filter (fun other -> vs_compare other v <= 0) all) in
  let named v direction =
    Printf.sprintf "induction %s on integer %d" (if direction = Down then "down" else "up") (rank v)
  in
  let along steps (v, direction) =
    let measure changing = measure integers sequent ~changing v direction in
    induction sequent ~name:(named v direction) ~measure steps
  in
  let recursions (definition : Goal_shape.definition) =
    let calls = Goal_shape.applications definition.symbol (Goal_shape.subterms definition.body) in
    let steps args =
      List.filter (fun step -> not (Mvs.is_empty step)) (List.map (step_of integers definition args) calls)
    in
    List.map steps (Goal_shape.applications definition.symbol closed)
  in
  let rec distinct = function
    | [] -> []
    | first :: rest -> first :: distinct (List.filter (fun other -> not (List.equal same_step first other)) rest)
  in
  let of_steps steps =
    let changes = List.filter (fun (v, _) -> Goal_shape.is_integer (t_var v)) (List.concat_map Mvs.bindings steps) in
    let going wanted = List.filter_map (fun (v, next) -> if direction v next = wanted then Some v else None) changes in
    let down = going (Some Down) and up = going (Some Up) in
    let ways = List.map (fun v -> (v, Down)) (down @ going None) @ List.map (fun v -> (v, Up)) up in
    let on_length =
      match (up, down) with
      | low :: _, high :: _ ->
        let length = Linear.(add (of_int 2) (subtract (of_term (t_var high)) (of_term (t_var low)))) in
        [ induction sequent ~name:"induction on a length" ~measure:(fun _ -> Linear.to_term integers length) steps ]
      | _ -> []
    in
    List.map (along steps) (Basics.unique_by (fun (v, way) -> (rank v, way)) ways) @ on_length
  in
  let by_one direction v =
    let next = Integers.add integers (Integers.of_int (if direction = Down then -1 else 1)) (t_var v) in
    along [ Mvs.singleton v next ] (v, direction)
  in
  let on_proof hypothesis =
    match hypothesis.t_node with
    | Tapp (symbol, _) when Rules.constructors sequent symbol <> None ->
      Some { name = "induction on the proof of " ^ Str.string_after symbol.ls_name.id_string 2;
             rules = [ Induct_on_proof hypothesis ] }
    | _ -> None
  in
  let guided =
    List.concat_map of_steps (distinct (List.concat_map recursions (Goal_shape.recursive_definitions sequent)))
  in
  let of_claim = if blind then List.rev (Goal_shape.integer_variables [ sequent.claim ]) else [] in
  let guessed =
    if List.length guided > 0 then [] else List.map (by_one Down) of_claim @ List.map (by_one Up) of_claim
  in
  let count = Basics.counter () in
  let numbered way =
    match count way.name with 1 -> way | n -> { way with name = Printf.sprintf "%s (%d)" way.name n }
  in
  List.map numbered (List.filter_map on_proof sequent.hypotheses @ guided @ guessed)
