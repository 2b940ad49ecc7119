mkdir package project
echo '{"name": "greeting", "version": "1.0.0", "bin": {"greet": "greet.js"},
       "scripts": {"postinstall": "echo hello from a package >text"}}' >package/package.json
echo '#!/usr/bin/env node
process.stdout.write(require("fs").readFileSync(__dirname + "/text"))' >package/greet.js
tar --create --gzip --file greeting.tgz package

cd project
echo '{}' >package.json
npm install --offline --no-audit --no-fund --no-update-notifier --ignore-scripts=false ../greeting.tgz >&2
node_modules/.bin/greet
