export GIT_AUTHOR_NAME=Ann GIT_AUTHOR_EMAIL=ann@example.com GIT_COMMITTER_NAME=Ann GIT_COMMITTER_EMAIL=ann@example.com
git init --quiet --bare --initial-branch main origin.git
git clone --quiet origin.git project
cd project
mkdir docs
echo first >docs/notes
git add docs
git commit --quiet --message First
git mv docs manual
echo second >manual/notes
git commit --quiet --all --message Second
git push --quiet origin HEAD:main
git clone --quiet ../origin.git ../copy
git -C ../copy log --format=%s
cat ../copy/manual/notes
