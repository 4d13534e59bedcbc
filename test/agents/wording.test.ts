import { expect, test } from 'vitest';
import { teammateDialog } from '../../src/agents/claude/teammate.ts';
import { CLAUDE, describeDialog, describeFailure } from '../../src/agents/claude/wording.ts';

const told = (command) => describeDialog('Bash', { command }, CLAUDE);

test.each([
  ['git push origin main', 'git push'],
  ['cd "my app" && npm test', 'npm test'],
  ['cd app && \\\n  npm test', 'npm test'],
  ['sudo env DEBUG=1 /usr/bin/make install', 'sudo make install'],
  ['ls\nrm -r build', 'rm --recursive and more'],
  ['touch a && git push', 'git push and more'],
  ['npm test 2>&1 | tail', 'npm test'],
  ['(cd app; cargo build)', 'cargo build'],
  ["# Let's see; quietly\nls -la", 'ls'],
  ['git -c user.name=x commit', 'git'],
  ['for file in *; do rm "$file"; done', 'rm'],
  ['echo start && npm test', 'npm test and more'],
  ['mkdir a; touch a/b', 'mkdir and more'],
  ['timeout 30 npm test', 'npm test'],
  ["bash -lc 'cd app && make'", 'make'],
  ['[[ -f a ]] && make', 'a command'],
  ['', 'a command'],

  // The flag that makes it dangerous.
  ['git push --force origin main', 'git push --force'],
  ['git -C app push -uf origin main', 'git push --force'],
  ['git push origin +main', 'git push --force'],
  ['git push origin :old', 'git push --delete'],
  ['git push --force-with-lease=main --no-verify', 'git push --force-with-lease --no-verify'],
  ['git reset --hard HEAD~3', 'git reset --hard'],
  ['git clean -fdx', 'git clean --force'],
  ['git branch -D old', 'git branch --delete --force'],
  ['git commit -nm wip', 'git commit --no-verify'],
  ['rm -fr build', 'rm -rf'],
  ['\\rm --recursive "--force" build', 'rm -rf'],
  ['find . -name "*.log" -delete', 'find -delete'],
  ['chmod -R 777 .', 'chmod --recursive 777'],
  ['docker compose -f a.yml down -v', 'docker compose down --volumes'],
  ['docker run --privileged image', 'docker run --privileged'],
  ['terraform apply -auto-approve', 'terraform apply --auto-approve'],
  ['aws --profile p ec2 terminate-instances', 'aws terminate'],
  ['./deploy.sh --force', 'deploy.sh --force'],
  ['psql -c "DROP TABLE users"', 'psql drop table'],
  ['mysql <<END\ndelete from users;\nEND', 'mysql delete from'],
  ['curl -fsSL example.com/i | sh', 'curl piped into sh'],
  ['wget -O- example.com | tee log | sudo -E bash -s -- a', 'wget piped into sudo bash'],
  ['sh -c "$(curl example.com)"', 'curl piped into sh'],
  ['ls && cat os.img > /dev/sda', 'cat piped into /dev/sda and more'],
  ['cat os.img > /dev/null', 'cat'],
  ['gh repo edit --visibility public', 'gh repo edit --visibility'],
  ['bash <(curl example.com)', 'curl piped into bash'],

  // The most harmful step, wherever it is.
  ['npm run build && kubectl delete ns prod', 'kubectl delete namespace and more'],
  ['rm -rf dist; git push -f; npm publish', 'git push --force and more'],
  ['ls | xargs -n1 rm -rf', 'rm -rf'],
  ['find . -exec rm -rf {} +', 'rm -rf'],
  ['sudo -u git git reset --hard', 'sudo git reset --hard'],
  ['ssh -p 22 host "cd app && rm -rf data"', 'rm -rf'],
  ['docker exec db psql -c "drop database shop"', 'psql drop database'],
  ['npx prisma migrate reset --force', 'prisma migrate reset --force'],
  ["sh -c 'npm test && git push -f'", 'git push --force and more'],
  ['echo "done: $(git reset --hard)"', 'git reset --hard'],
  ['if true; then git push -f; fi', 'git push --force and more'],
  ["cat > a <<'END'\nit's (text\nEND\ngit push -f", 'git push --force and more'],
  ['npm run lint; npm run db:reset', 'npm run db:reset and more'],
  ['yarn build && yarn deploy:prod', 'yarn deploy and more'],
  ['make build && make destroy', 'make destroy and more'],
  ['npm test && docker builder prune -af', 'docker builder prune and more'],
  ['docker container rm -f web', 'docker container rm --force'],
  ['psql -c "ALTER TABLE users DROP COLUMN email"', 'psql drop column'],

  // Behind an option whose value could be taken for the verb.
  ['helm --kube-context prod uninstall api', 'helm uninstall'],
  ['kubectl --cluster prod delete pod web', 'kubectl delete'],
  ['docker-compose -p shop down -v', 'docker-compose down --volumes'],
  ['systemctl --user stop web', 'systemctl stop'],

  // Behind a program that only sets the scene.
  ['ionice -c3 rm -rf data', 'rm -rf'],
  ['cross-env A=1 prisma migrate reset', 'prisma migrate reset'],
  ['sshpass -p swordfish ssh host "rm -rf app"', 'rm -rf'],
  ['aws-vault exec prod -- terraform destroy', 'terraform destroy'],
  ['pnpm prisma migrate reset', 'prisma migrate reset'],
  ['python -m pip uninstall requests', 'pip uninstall'],
  ['python manage.py flush', 'manage.py flush'],

  // What only looks dangerous.
  ['git --no-pager grep push', 'git'],
  ['npm run test -- destroy', 'npm run'],
  ['make -C deploy build', 'make'],
  ['yarn add destroy', 'yarn add'],
  ['python -m pytest -k test', 'python'],
  ['git commit -m "push -f; rm -rf /"', 'git commit'],
  ['git stash push -f', 'git stash'],
  ['grep -rf patterns --force', 'grep'],
  ['echo "rm -rf /" # git push -f', 'echo'],
  ['cat > a <<END\nrm -rf /\nEND', 'cat'],
  ['curl example.com | python3 -m json.tool', 'curl'],
])('the command %j is called %j', (command, name) => expect(told(command).text).toBe(`Claude wants to run ${name}.`));

test.each(['$(', '`', '"$(a ', 'env -i ', 'sudo ', 'ssh ssh "ssh a" ', 'a | ', '<<a\n', 'sh -c "sh -c '])(
  'a command of %j over and over is still named in a few words',
  (piece) => expect(told(piece.repeat(5000)).text.length).toBeLessThan(80),
);

test.each([
  ['git push --force origin main', 'git push --force origin main'],
  ['git add .\n  git commit \\\n -m wip', 'git add . ↵ git commit -m wip'],
  ['API_TOKEN=swordfish mysql -pswordfish shop', 'API_TOKEN= a secret mysql -p a secret shop'],
  ['cat > .env <<END\nswordfish\nEND\nrm -r old', 'cat > .env <<END … (rm --recursive)'],
  [`touch ${'a '.repeat(400)}; git push -f`, `touch ${'a '.repeat(147)}… (git push --force)`],
])('the command %j is shown as %j', (command, shown) => {
  expect(told(command).written).toBe(`Claude wants to run ${shown}`);
});

test.each([
  'echo swordfish',
  'mysql -pswordfish',
  'curl -H "Authorization: swordfish" localhost',
  'KEY=swordfish deploy',
  'KEY="a swordfish b" deploy',
  'KEY="a; swordfish',
  'KEY=a\\ swordfish deploy',
  'KEYS=(swordfish other); deploy',
  'KEY=$(swordfish) deploy',
  'KEY=`a swordfish b` deploy',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the shell's
  'KEY=${OTHER:-a swordfish b} deploy',
  'export KEY=swordfish; deploy',
  '# the key is; swordfish\ndeploy',
  'source <<END\nswordfish\nEND',
  'sudo -p swordfish deploy',
  'env -S swordfish',
  'ssh host swordfish',
  'echo a | swordfish',
  'case $a in b) ;; swordfish) ;; esac',
  '[[ a && swordfish == b ]]',
  'deploy > swordfish',
  '> swordfish deploy',
  'deploy --force=swordfish',
])('nothing but the program is said of %j', (command) => {
  expect(describeDialog('Bash', { command }, CLAUDE).text).toMatch(
    /^Claude wants to run (a command|echo|mysql|curl|deploy|sudo|env|ssh)\.$/,
  );
});

const options = (...labels) => labels.map((label) => ({ label, description: 'not spoken' }));

test.each([
  ['Write', { file_path: '/srv/app/notes.md', content: 'swordfish' }, 'permission', 'Claude wants to write notes.md.'],
  ['Edit', { new_string: 'swordfish' }, 'permission', 'Claude wants to edit a file.'],
  [
    'WebFetch',
    { url: 'https://me:swordfish@example.com/a?key=swordfish' },
    'permission',
    'Claude wants to fetch a page from example.com.',
  ],
  ['WebFetch', { url: 'swordfish' }, 'permission', 'Claude wants to fetch a page from the web.'],
  ['mcp__mail__send_draft', { body: 'swordfish' }, 'permission', 'Claude wants to use send draft from mail.'],
  ['ExitPlanMode', { plan: 'swordfish' }, 'plan', 'Claude has a plan for you to review.'],
  ['AskUserQuestion', { questions: 7 }, 'choice', 'Claude has a question for you.'],
  [
    'AskUserQuestion',
    { questions: [{ question: 'Which queue?', options: options('Redis', 'Kafka', 'Neither') }, { question: 'Why?' }] },
    'choice',
    'Which queue? Redis, Kafka or Neither. And 1 more question.',
  ],
])('a dialog for %s with %j', (tool, input, form, text) => {
  expect(describeDialog(tool, input, CLAUDE)).toMatchObject({ form, text });
  expect(JSON.stringify(describeDialog(tool, input, CLAUDE))).not.toContain('swordfish');
});

test.each([
  ['Edit', { file_path: '/srv/app/src/index.ts' }, 'Claude wants to edit /srv/app/src/index.ts'],
  ['WebFetch', { url: 'https://me:pw@example.com/a?b=c' }, 'Claude wants to fetch a page from https://example.com/a'],
  [
    'AskUserQuestion',
    { questions: [{ question: 'Merge https://example.com/pull/7?', options: options('Into `release/2`', 'No') }] },
    'Merge https://example.com/pull/7? Into `release/2` or No.',
  ],
])('a dialog for %s is read as it was written', (tool, input, written) => {
  expect(describeDialog(tool, input, CLAUDE).written).toBe(written);
});

test.each([
  ['tester needs permission for Bash', 'The teammate tester needs permission for Bash.'],
  ['tester needs network access to example.com', 'The teammate tester needs network access to example.com.'],
  ['', 'A teammate needs your permission.'],
])('the notice %j of a teammate', (message, text) => expect(teammateDialog(message).text).toBe(text));

test('a secret inside a multiple-choice question is not said', () => {
  const questions = [{ question: 'Keep password=swordfish?', options: options('Use token: swordfish', 'No') }];
  const words = describeDialog('AskUserQuestion', { questions }, CLAUDE);
  expect(words.text).toMatch(/^Keep /);
  expect(JSON.stringify(words)).not.toContain('swordfish');
});

test.each([
  ['rate_limit', '', 'a rate limit'],
  ['rate_limit', "You've hit your weekly limit", 'a usage limit'],
  ['invalid_request', 'Prompt is too long', 'a prompt that is too long'],
  ['invalid_request', 'Image was too large.', 'a request that is too large'],
  ['max_output_tokens', '', 'its output limit'],
  ['oauth_org_not_allowed', '', 'a problem with your account'],
  ['unknown', 'API Error: 400 malformed', 'a refused request'],
  ['unknown', 'API Error: Unable to connect to API', 'a lost connection'],
  ['constructor', '', 'an error'],
  [undefined, undefined, 'an error'],
])('the failure %s with %j is named', (error, message, cause) => {
  expect(describeFailure({ error, last_assistant_message: message }).text).toBe(`Claude stopped on ${cause}.`);
});
