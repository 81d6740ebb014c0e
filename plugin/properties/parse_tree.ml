open Logic_ptree

let show = Show.with_printer Logic_print.print_lexpr
let replace tree lexpr_node = { tree with lexpr_node }

let map_children f tree =
  let all = List.map f and optional = Option.map f in
  let path = List.map (function PLpathIndex e -> PLpathIndex (f e) | field -> field) in
  let rec update = function
    | PLupdateTerm e -> PLupdateTerm (f e)
    | PLupdateCont parts -> PLupdateCont (List.map (fun (steps, value) -> (path steps, update value)) parts)
  in
  let both a b make =
    let a = f a in
    make a (f b)
  in
  replace tree
    (match tree.lexpr_node with
     | PLapp (name, labels, args) -> PLapp (name, labels, all args)
     | PLlambda (binders, e) -> PLlambda (binders, f e)
     | PLlet (name, a, b) -> both a b (fun a b -> PLlet (name, a, b))
     | PLunop (op, e) -> PLunop (op, f e)
     | PLbinop (a, op, b) -> both a b (fun a b -> PLbinop (a, op, b))
     | PLdot (e, field) -> PLdot (f e, field)
     | PLarrow (e, field) -> PLarrow (f e, field)
     | PLarrget (a, b) -> both a b (fun a b -> PLarrget (a, b))
     | PLold e -> PLold (f e)
     | PLat (e, label) -> PLat (f e, label)
     | PLcast (typ, e) -> PLcast (typ, f e)
     | PLrange (low, high) -> PLrange (optional low, optional high)
     | PLsizeofE e -> PLsizeofE (f e)
     | PLupdate (e, steps, value) -> PLupdate (f e, path steps, update value)
     | PLtypeof e -> PLtypeof (f e)
     | PLrel (a, op, b) -> both a b (fun a b -> PLrel (a, op, b))
     | PLand (a, b) -> both a b (fun a b -> PLand (a, b))
     | PLor (a, b) -> both a b (fun a b -> PLor (a, b))
     | PLxor (a, b) -> both a b (fun a b -> PLxor (a, b))
     | PLimplies (a, b) -> both a b (fun a b -> PLimplies (a, b))
     | PLiff (a, b) -> both a b (fun a b -> PLiff (a, b))
     | PLnot e -> PLnot (f e)
     | PLif (test, a, b) ->
       let test = f test in
       both a b (fun a b -> PLif (test, a, b))
     | PLforall (binders, e) -> PLforall (binders, f e)
     | PLexists (binders, e) -> PLexists (binders, f e)
     | PLbase_addr (label, e) -> PLbase_addr (label, f e)
     | PLoffset (label, e) -> PLoffset (label, f e)
     | PLblock_length (label, e) -> PLblock_length (label, f e)
     | PLvalid (label, e) -> PLvalid (label, f e)
     | PLvalid_read (label, e) -> PLvalid_read (label, f e)
     | PLobject_pointer (label, e) -> PLobject_pointer (label, f e)
     | PLvalid_function e -> PLvalid_function (f e)
     | PLallocable (label, e) -> PLallocable (label, f e)
     | PLfreeable (label, e) -> PLfreeable (label, f e)
     | PLinitialized (label, e) -> PLinitialized (label, f e)
     | PLdangling (label, e) -> PLdangling (label, f e)
     | PLfresh (labels, a, b) -> both a b (fun a b -> PLfresh (labels, a, b))
     | PLseparated items -> PLseparated (all items)
     | PLnamed (name, e) -> PLnamed (name, f e)
     | PLcomprehension (e, binders, test) -> PLcomprehension (f e, binders, optional test)
     | PLset items -> PLset (all items)
     | PLunion items -> PLunion (all items)
     | PLinter items -> PLinter (all items)
     | PLlist items -> PLlist (all items)
     | PLrepeat (a, b) -> both a b (fun a b -> PLrepeat (a, b))
     | leaf -> leaf)

let subtrees tree =
  let found = ref [] in
  let rec visit tree =
    found := tree :: !found;
    map_children visit tree
  in
  ignore (visit tree);
  List.rev !found

let names tree =
  List.filter_map (fun e -> match e.lexpr_node with PLvar name -> Some name | _ -> None) (subtrees tree)

let identifier ~what tree =
  match tree.lexpr_node with PLvar name -> name | _ -> Refusal.refuse "'%s' is not %s" (show tree) what

let integer tree =
  match tree.lexpr_node with PLconstant (IntConstant digits) -> int_of_string_opt digits | _ -> None

let clauses keyword =
  List.filter_map (fun tree ->
      match tree.lexpr_node with PLapp (name, [], args) when name = keyword -> Some args | _ -> None)

let only_clause keyword trees =
  match clauses keyword trees with
  | [ [ argument ] ] -> argument
  | [] -> Refusal.refuse "%s(...) is missing" keyword
  | _ -> Refusal.refuse "%s takes one argument, once" keyword

let allow_only keywords =
  List.iter (fun tree ->
      match tree.lexpr_node with
      | PLapp (name, [], _) when List.mem name keywords -> ()
      | _ -> Refusal.refuse "'%s' is not supported; the clauses are %s" (show tree) (String.concat ", " keywords))
