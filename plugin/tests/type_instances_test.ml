open Harness
open Why3
open Term

let any = Ty.ty_var (Ty.create_tvsymbol (Ident.id_fresh "a"))
let same = create_fsymbol (Ident.id_fresh "same") [ any ] any
let variable typ = create_vsymbol (Ident.id_fresh "x") typ
let applied x = t_app_infer same [ t_var x ]
let add kind formula task = Task.add_prop_decl task kind (Decl.create_prsymbol (Ident.id_fresh "p")) formula

let is_identity typ =
  let x = variable typ in
  t_forall_close [ x ] [] (t_equ (applied x) (t_var x))

let task ?(axiom = is_identity any) goal =
  Task.add_param_decl (Task.use_export None Theory.builtin_theory) same |> add Paxiom axiom |> add Pgoal goal

let apply = Type_instances.apply ~interpreted:(Ident.Sid.singleton ps_equ.ls_name)
let at_two_types = t_and (is_identity Ty.ty_int) (is_identity Ty.ty_real)

let tests =
  [
    test "each type gets a symbol of its own, and the axiom at that type" (fun () ->
        let result = Option.get (apply (task at_two_types)) in
        let axiom (decl : Decl.decl) = match decl.d_node with Dprop (Paxiom, _, f) -> Some f | _ -> None in
        let axioms = List.filter_map axiom (Task.task_decls result) in
        check "the symbol is still there" (not (Ident.Mid.mem same.ls_name (Task.task_known result)));
        match (Task.task_goal_fmla result).t_node with
        | Tbinop (Tand, of_int, of_real) ->
          check "not one axiom for each type" (List.length axioms = 2);
          check "an axiom is not the instance"
            (List.for_all (fun claim -> List.exists (t_equal claim) axioms) [ of_int; of_real ])
        | _ -> failwith "the goal has another shape");
    test "an axiom with two type variables is not covered" (fun () ->
        let other = Ty.ty_var (Ty.create_tvsymbol (Ident.id_fresh "b")) in
        let axiom = t_and (is_identity any) (is_identity other) in
        check "it was changed" (Option.is_none (apply (task ~axiom at_two_types))));
    test "a symbol that the prover interprets stays" (fun () ->
        let interpreted = Ident.Sid.of_list [ ps_equ.ls_name; same.ls_name ] in
        check "it was changed" (Option.is_none (Type_instances.apply ~interpreted (task at_two_types))));
  ]
