open Harness

let numbers : int list Proof_cache.table = Proof_cache.table "test numbers"
let words : string Proof_cache.table = Proof_cache.table "test words"

let with_entry work =
  Sample.with_directory @@ fun dir ->
  let cache : Proof_cache.t = { dir; read = true; write = true; offline = false; environment = "one" } in
  Proof_cache.store cache numbers ~key:[ "a"; "b" ] [ 1; 2 ];
  let only directory = Filename.concat directory (Sys.readdir directory).(0) in
  work cache (only (only dir))

let tests =
  [
    test "an entry is found under its own table, key and environment only" (fun () ->
        with_entry @@ fun cache _ ->
        check "lost" (Proof_cache.find cache numbers ~key:[ "a"; "b" ] = Some [ 1; 2 ]);
        check "another key" (Proof_cache.find cache numbers ~key:[ "a\000b" ] = None);
        check "another table" (Proof_cache.find cache words ~key:[ "a"; "b" ] = None);
        check "another environment"
          (Proof_cache.find { cache with environment = "two" } numbers ~key:[ "a"; "b" ] = None));
    test "a damaged or cut entry is a miss" (fun () ->
        with_entry @@ fun cache file ->
        let whole = Basics.read_file file in
        let misses text =
          Basics.write_file file text;
          check "it was read" (Proof_cache.find cache numbers ~key:[ "a"; "b" ] = None)
        in
        for at = 0 to String.length whole - 1 do
          misses (String.sub whole 0 at);
          misses (String.mapi (fun i c -> if i = at then Char.chr (Char.code c lxor 1) else c) whole)
        done);
  ]
